/* What both C++ files use. */
#ifndef WK_IO_MS_CASACORE_HPP
#define WK_IO_MS_CASACORE_HPP

#include <algorithm>
#include <cstring>
#include <exception>
#include <new>

#include <casacore/tables/DataMan/TiledShapeStMan.h>

#include <wavekern/core.h>

template <typename Action> wk_status guarded(const std::string &name, Action action)
{
    try {
        action();
        return WK_OK;
    } catch (const std::bad_alloc &) {
        return wk_fail(WK_ERROR_MEMORY, "%s: casacore ran out of memory", name.c_str());
    } catch (const std::exception &error) {
        /* After a short write, casacore reports whatever errno held before. */
        if (std::strstr(error.what(), "write error"))
            return wk_fail(WK_ERROR_IO, "cannot write %s: the disk or a quota may be full",
                           name.c_str());
        return wk_fail(WK_ERROR_DATA, "%s: %s", name.c_str(), error.what());
    }
}

/* Tiles of whole rows, with about 32,000 samples each. */
inline casacore::TiledShapeStMan tiled(const std::string &name, const size_t shape[2])
{
    size_t rows = std::max<size_t>(1, 32768 / (shape[0] * shape[1]));
    return {name, casacore::IPosition(3, ssize_t(shape[0]), ssize_t(shape[1]), ssize_t(rows))};
}

#endif
