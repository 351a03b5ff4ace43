/* Between Python calls and library calls.
 *
 * Every native function takes one dict. The package checks shapes and types, and passes arrays as
 * addresses, so host and device arrays take the same way. A key that is absent or None leaves the
 * library's default. */
#ifndef WK_PYTHON_GLUE_H
#define WK_PYTHON_GLUE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <wavekern/core.h>

typedef enum { AS_BOOL, AS_INT, AS_SIZE, AS_FLOAT, AS_DOUBLE, AS_TEXT, AS_ADDRESS } c_type;

/* A failure sets a Python exception that names the key, and later calls do nothing. */
void take_value(PyObject *arguments, const char *key, c_type type, void *target);

#define TAKE_AS(key, target)                                                                       \
    take_value(arguments, key,                                                                     \
               _Generic(target, bool: AS_BOOL, int: AS_INT, unsigned: AS_INT, size_t: AS_SIZE,     \
                        float: AS_FLOAT, double: AS_DOUBLE, const char *: AS_TEXT,                 \
                        default: AS_ADDRESS),                                                      \
               (void *)&(target))
#define TAKE(variable) TAKE_AS(#variable, variable)
#define TAKE_FIELD(options, field) TAKE_AS(#field, (options).field)

/* The device, threads and stream, with a progress callback that notices Ctrl-C. */
wk_run take_run(PyObject *arguments);

/* Evaluates a library call without the GIL. False, with an exception set, if it or a TAKE failed.
 */
#define SUCCEEDS(call) (!PyErr_Occurred() && (leave_python(), return_to_python(call)))
void leave_python(void);
bool return_to_python(wk_status status);

/* For a function that has no result of its own. */
#define NONE_IF_SUCCEEDS(call) (SUCCEEDS(call) ? Py_NewRef(Py_None) : NULL)

/* A bytearray with a copy of the data, or None for NULL. */
PyObject *copy_to_python(const void *data, size_t bytes);

#define NATIVE(name)                                                                               \
    PyObject *native_##name(__attribute__((unused)) PyObject *module, PyObject *arguments)
#define DECLARE_NATIVE(name) NATIVE(name);
#define METHOD_ROW(name) {#name, native_##name, METH_O, NULL},

#endif
