add_library(cuclid-common INTERFACE)
target_compile_features(cuclid-common INTERFACE cxx_std_20)
target_include_directories(cuclid-common INTERFACE . ${PROJECT_SOURCE_DIR}/runtime-shims/include)
target_include_directories(cuclid-common SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(cuclid-common INTERFACE CUCLID_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuclid-common INTERFACE LLVM)

# One library from the sources of the named folders, with a precompiled header.
function(cuclid_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINKS;PRECOMPILE")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC cuclid-common ${arg_LINKS})
  target_precompile_headers(${name} ${arg_PRECOMPILE})
endfunction()

# From the IR to OpenCL C. Only the formatter sees a Clang header.
cuclid_library(cuclid-core
  FOLDERS Support Ptx IR Analysis Transform Print Compile
  LINKS clang-cpp
  PRECOMPILE PRIVATE
             <deque> <map> <set> <llvm/ADT/DenseSet.h> <llvm/ADT/MapVector.h> <llvm/ADT/SetVector.h>
             <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/Support/Error.h>
             <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h>
             <llvm/Support/MemoryBuffer.h> <llvm/Support/Path.h>)

target_link_libraries(cuclid-core PRIVATE cudart-text)

# Everything that reads Clang's AST.
cuclid_library(cuclid-clang
  FOLDERS Frontend Lower Host
  LINKS cuclid-core
  PRECOMPILE PRIVATE
             <clang/AST/AST.h> <clang/AST/Attr.h> <clang/AST/DynamicRecursiveASTVisitor.h>
             <clang/AST/RecordLayout.h> <clang/Lex/Preprocessor.h> <llvm/Support/FormatVariadic.h>)

# The reference that `cuclid verify` runs. Of the above, it uses only the parse.
cuclid_library(cuclid-reference
  FOLDERS Verify
  LINKS cuclid-clang
  PRECOMPILE PRIVATE <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> <llvm/Support/JSON.h>)

# What the commands do: the stages in a row, files, the host compiler and the linker.
cuclid_library(cuclid-driver
  FOLDERS Driver Project Port Ide
  LINKS cuclid-reference
  PRECOMPILE REUSE_FROM cuclid-core)

# Clang finds its own headers and the C++ library's from where its driver is.
set_source_files_properties(Frontend/Invocation.cpp PROPERTIES
  COMPILE_DEFINITIONS CUCLID_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")

# The report's page is compiled in, with its style and its script inside it.
block()
  set(parts page.html style.css script.js)
  list(TRANSFORM parts PREPEND Project/Page/)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  file(READ Project/Page/style.css style)
  file(READ Project/Page/script.js script)
  file(READ Project/Page/page.html page)
  string(CONFIGURE "${page}" page @ONLY)
  file(CONFIGURE OUTPUT ReportPage.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
  set_source_files_properties(Project/Report.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endblock()
