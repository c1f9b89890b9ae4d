#ifndef CUCLID_PROJECT_REPORT_H
#define CUCLID_PROJECT_REPORT_H

#include "Project/Facts.h"

namespace cuclid {

constexpr llvm::StringLiteral ReportData = "cuclid-report.json";
constexpr llvm::StringLiteral ReportPage = "cuclid-report.html";

/// Writes both forms of the report into \p Folder, each in one step. \p Load is
/// asked for each of \p Count files once, in order, so that memory need hold
/// only one at a time.
llvm::Error
writeReport(llvm::StringRef Folder, llvm::StringRef ProjectName, size_t Count,
            llvm::function_ref<llvm::Expected<FileFacts>(size_t)> Load);

} // namespace cuclid

#endif
