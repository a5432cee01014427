/* Frees a long chain of compiled objects, such as a game's journal, without deep recursion.
 *
 * Python 3.14 leaves these macros empty and watches the C stack instead. But WebAssembly's calls
 * fill the browser's stack, which it cannot see, and an overflow there ends Python for good.
 */

#define TRASH_DEEPEST 50

static int trash_depth;
/* Objects that wait to be freed, linked through their reference counts, which are of no more use. */
static PyObject *trash_waiting;

static inline int trash_enter(PyObject *object, destructor dealloc) {
    /* A subclass's destructor has done half of its work by now, and cannot be run again. */
    if (trash_depth >= TRASH_DEEPEST && Py_TYPE(object)->tp_dealloc == dealloc) {
        object->ob_refcnt = (Py_ssize_t)trash_waiting;
        trash_waiting = object;
        return 0;
    }
    trash_depth++;
    return 1;
}

static inline void trash_leave(void) {
    while (trash_depth == 1 && trash_waiting) {
        PyObject *object = trash_waiting;
        trash_waiting = (PyObject *)object->ob_refcnt;
        object->ob_refcnt = 0;
        Py_TYPE(object)->tp_dealloc(object);
    }
    trash_depth--;
}

#undef Py_TRASHCAN_BEGIN
#undef Py_TRASHCAN_END
#define Py_TRASHCAN_BEGIN(object, dealloc) \
    if (trash_enter((PyObject *)(object), (destructor)(dealloc))) {
#define Py_TRASHCAN_END \
        trash_leave(); \
    }
