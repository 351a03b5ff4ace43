#include "program.h"

int main(int argc, const char **argv)
{
    return program_run("wavekern", argc, argv);
}
