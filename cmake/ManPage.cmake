# Run with -P. Writes the man page PAGE from the help of PROGRAM and of each of its subcommands.
cmake_path(GET PROGRAM FILENAME name)
unset(ENV{WAVEKERN_ISA})

function(help_as_roff result)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

help_as_roff(overview)
string(REGEX MATCH "^[^\n]*" summary "${overview}")
string(TOUPPER ${name} title)
set(page ".TH ${title} 1 \"\" \"Wavekern ${VERSION}\"\n.SH NAME\n${name} \\- ${summary}\n")
string(APPEND page ".SH SYNOPSIS\n.nf\n${overview}.fi\n.SH COMMANDS\n")
string(REGEX MATCHALL "\n  [a-z]+" commands "${overview}")
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  help_as_roff(help ${command})
  string(APPEND page ".SS ${name} ${command}\n.nf\n${help}.fi\n")
endforeach()
string(APPEND page [[
.SH ENVIRONMENT
.TP
.B WAVEKERN_ISA
Forces a code path: avx512, avx2, neon or portable.
.TP
.B WAVEKERN_CUDA_MEMORY
The most device memory that a call may take, in megabytes.
.SH EXIT STATUS
0 when done, 1 when the work could not be done, 2 for bad usage.
An instrument that runs a program passes on the program's status.
]])
file(WRITE ${PAGE} "${page}")
