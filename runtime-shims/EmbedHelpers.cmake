# Writes OUTPUT, a C++ file that holds the text of each .cl and .ptx file under FOLDER.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*.cl ${FOLDER}/*.ptx)
set(rows "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(APPEND rows "{\"${name}\", R\"cuclid(${text})cuclid\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"HelperFiles.h\"

cuclid::List<cuclid::HelperFile> cuclid::helperFiles() {
static constexpr HelperFile Files[] = {
${rows}};
return Files;
}
")
