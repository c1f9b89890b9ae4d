/* NVTX markers. No profiler is ever attached, so they do nothing. */
#ifndef CUCLID_NVTOOLSEXT_H
#define CUCLID_NVTOOLSEXT_H

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;
typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define __CUCLID_NVTX(Result, Name, Parameters, Value)                         \
  static __inline__ Result Name Parameters { return Value; }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* clang-format off */
__CUCLID_NVTX(void, nvtxMarkA, (const char *text), )
__CUCLID_NVTX(void, nvtxMarkW, (const wchar_t *text), )
__CUCLID_NVTX(void, nvtxMarkEx, (const nvtxEventAttributes_t *event), )
__CUCLID_NVTX(int, nvtxRangePushA, (const char *text), NVTX_NO_PUSH_POP_TRACKING)
__CUCLID_NVTX(int, nvtxRangePushW, (const wchar_t *text), NVTX_NO_PUSH_POP_TRACKING)
__CUCLID_NVTX(int, nvtxRangePushEx, (const nvtxEventAttributes_t *event), NVTX_NO_PUSH_POP_TRACKING)
__CUCLID_NVTX(int, nvtxRangePop, (void), NVTX_NO_PUSH_POP_TRACKING)
__CUCLID_NVTX(nvtxRangeId_t, nvtxRangeStartA, (const char *text), 0)
__CUCLID_NVTX(nvtxRangeId_t, nvtxRangeStartW, (const wchar_t *text), 0)
__CUCLID_NVTX(nvtxRangeId_t, nvtxRangeStartEx, (const nvtxEventAttributes_t *event), 0)
__CUCLID_NVTX(void, nvtxRangeEnd, (nvtxRangeId_t id), )
__CUCLID_NVTX(void, nvtxNameCategoryA, (uint32_t category, const char *name), )
__CUCLID_NVTX(void, nvtxNameOsThreadA, (uint32_t thread, const char *name), )
__CUCLID_NVTX(nvtxDomainHandle_t, nvtxDomainCreateA, (const char *name), NULL)
__CUCLID_NVTX(nvtxDomainHandle_t, nvtxDomainCreateW, (const wchar_t *name), NULL)
__CUCLID_NVTX(nvtxStringHandle_t, nvtxDomainRegisterStringA, (nvtxDomainHandle_t domain, const char *text), NULL)
__CUCLID_NVTX(nvtxStringHandle_t, nvtxDomainRegisterStringW, (nvtxDomainHandle_t domain, const wchar_t *text), NULL)
__CUCLID_NVTX(void, nvtxDomainNameCategoryA, (nvtxDomainHandle_t domain, uint32_t category, const char *name), )
__CUCLID_NVTX(void, nvtxDomainNameCategoryW, (nvtxDomainHandle_t domain, uint32_t category, const wchar_t *name), )
__CUCLID_NVTX(nvtxRangeId_t, nvtxDomainRangeStartEx, (nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event), 0)
__CUCLID_NVTX(void, nvtxDomainRangeEnd, (nvtxDomainHandle_t domain, nvtxRangeId_t id), )
__CUCLID_NVTX(void, nvtxDomainDestroy, (nvtxDomainHandle_t domain), )
__CUCLID_NVTX(void, nvtxDomainMarkEx, (nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event), )
__CUCLID_NVTX(int, nvtxDomainRangePushEx, (nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event), NVTX_NO_PUSH_POP_TRACKING)
__CUCLID_NVTX(int, nvtxDomainRangePop, (nvtxDomainHandle_t domain), NVTX_NO_PUSH_POP_TRACKING)
/* clang-format on */
#pragma GCC diagnostic pop
#undef __CUCLID_NVTX

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA

#endif
