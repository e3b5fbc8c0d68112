# NumPy's arrays as pointers. On a small board, making memoryviews would take as long as the work.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer


cdef inline void* address_of(array) except NULL:
    # Of the cells of an array in C order, which the caller keeps alive.
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* cells = view.buf
    PyBuffer_Release(&view)
    return cells
