#include "glue.h"

#include <string.h>
#include <time.h>

static void convert(PyObject *value, c_type type, void *target)
{
    switch (type) {
    case AS_BOOL:
        *(bool *)target = PyObject_IsTrue(value) > 0;
        break;
    case AS_INT:
        PyArg_Parse(value, "i", target);
        break;
    case AS_SIZE:
        if (PyArg_Parse(value, "n", target) && *(Py_ssize_t *)target < 0)
            PyErr_SetNone(PyExc_ValueError);
        break;
    case AS_FLOAT:
        PyArg_Parse(value, "f", target);
        break;
    case AS_DOUBLE:
        PyArg_Parse(value, "d", target);
        break;
    case AS_TEXT:
        PyArg_Parse(value, PyBytes_Check(value) ? "y" : "s", target);
        break;
    case AS_ADDRESS:
        *(void **)target = PyLong_AsVoidPtr(value);
        break;
    }
}

void take_value(PyObject *arguments, const char *key, c_type type, void *target)
{
    static const char *const wanted[] = {
        "true or false", "a 32-bit integer", "an integer, 0 or more", "a number", "a number",
        "text",          "an address"};
    PyObject *value = PyErr_Occurred() ? NULL : PyDict_GetItemString(arguments, key);
    if (!value || value == Py_None)
        return;
    convert(value, type, target);
    if (!PyErr_Occurred())
        return;
    PyObject *kind = PyErr_ExceptionMatches(PyExc_TypeError) ? PyExc_TypeError : PyExc_ValueError;
    PyErr_Clear();
    PyErr_Format(kind, "%s must be %s, not %R", key, wanted[type], value);
}

static _Thread_local PyThreadState *away;

/* Taking the GIL can mean a wait of milliseconds, so signals are checked only now and then. */
static bool not_interrupted(double fraction, void *context)
{
    enum { CHECKS_PER_SECOND = 20 };
    static _Thread_local long last_tick;
    (void)fraction, (void)context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    long tick = now.tv_sec * CHECKS_PER_SECOND + now.tv_nsec / (1000000000 / CHECKS_PER_SECOND);
    if (tick == last_tick)
        return true;
    last_tick = tick;
    PyEval_RestoreThread(away);
    bool go_on = !PyErr_Occurred() && PyErr_CheckSignals() == 0;
    leave_python();
    return go_on;
}

wk_run take_run(PyObject *arguments)
{
    wk_run run = {.progress = not_interrupted};
    TAKE_FIELD(run, device);
    TAKE_FIELD(run, threads);
    TAKE_FIELD(run, stream);
    return run;
}

void leave_python(void)
{
    away = PyEval_SaveThread();
}

static PyObject *exception_for(wk_status status)
{
    switch (status) {
    case WK_ERROR_ARGUMENT:
    case WK_ERROR_DATA:
        return PyExc_ValueError;
    case WK_ERROR_MEMORY:
        return PyExc_MemoryError;
    case WK_ERROR_IO:
        return PyExc_OSError;
    default:
        return PyExc_RuntimeError;
    }
}

bool return_to_python(wk_status status)
{
    PyEval_RestoreThread(away);
    if (status != WK_OK && !PyErr_Occurred()) /* else a signal's handler has raised */
        PyErr_Format(exception_for(status), "%s", wk_last_error());
    return !PyErr_Occurred();
}

PyObject *copy_to_python(const void *data, size_t bytes)
{
    return data ? PyByteArray_FromStringAndSize(data, (Py_ssize_t)bytes) : Py_NewRef(Py_None);
}
