"""This module takes needless work out of mypyc's C, and leaves what the C does as it is.

The patterns are those of the pinned mypyc, and the layout of a `vec` that of the pinned librt.
"""

import re

CONSTANT = re.compile(r"^    (CPyStatic_\w+) = (-?\d+(?:LL)?);$", re.M)
"""This sets a `Final` int. mypyc folds none that is worked out from another module's."""
UNSET_INT = re.compile(r"^    (CPyStatic_\w+) = CPY_INT_TAG;$", re.M)
"""This marks an int as not yet set. The like mark of an `i64` or a bool is itself a number."""
CONSTANT_READ = re.compile(r"(?<== )CPyStatic_\w+(?=;)")
UNSET_NUMBER = re.compile(
    r"    if \(unlikely\((\w+) == -113\) && !\(.*bitmap.*\)\) \{\n"
    r".*PyExc_AttributeError.*\n    \}\n    (\w+) = \1 == -113;\n"
)
"""This asks at each read whether a number has been set, in a class that Python may subclass.

The like test of an object stays, so a subclass that skips `__init__` still gets its error.
"""
INLINE_CALLS = {
    "PyObject_TypeCheck(": "is_instance(",
    "CPyList_GetItemInt64(": "list_item(",
    "VecTApi.append(": "append_to_vec(",
    "VecTApi.pop(": "pop_from_vec(",
}
INLINE_FUNCTIONS = """
#define INLINE static inline __attribute__((always_inline))
INLINE int is_instance(PyObject *object, PyTypeObject *wanted) {
    for (PyTypeObject *type = Py_TYPE(object); type != NULL; type = type->tp_base)
        if (type == wanted) return 1;
    return PyType_IsSubtype(Py_TYPE(object), wanted);
}
INLINE PyObject *list_item(PyObject *list, int64_t index) {
    if (unlikely((uint64_t)index >= (uint64_t)PyList_GET_SIZE(list)))
        return CPyList_GetItemInt64(list, index);
    return Py_NewRef(PyList_GET_ITEM(list, index));
}
INLINE VecT append_to_vec(VecT vec, PyObject *item, size_t item_type) {
    if (unlikely(vec.items == NULL || vec.len >= Py_SIZE(VEC_T_BUF(vec))))
        return VecTApi.append(vec, item, item_type);
    PyObject *stale = vec.items[vec.len];
    vec.items[vec.len++] = Py_NewRef(item);
    Py_XDECREF(stale);
    return vec;
}
INLINE VecTPopResult pop_from_vec(VecT vec, Py_ssize_t index) {
    if (vec.len == 0 || (index != -1 && index != vec.len - 1)) return VecTApi.pop(vec, index);
    vec.len--;  /* the slot keeps its reference, as in librt */
    return (VecTPopResult){vec, Py_NewRef(vec.items[vec.len])};
}
"""
"""These do the usual case of each of `INLINE_CALLS` in place, and call out for any other."""


def constants_of(code: str) -> dict[str, str]:
    ints = set(UNSET_INT.findall(code))
    return {name: value for name, value in CONSTANT.findall(code) if name in ints}


def with_shortcuts(body: str, constants: dict[str, str]) -> str:
    """Returns a function's body, to be compiled after `INLINE_FUNCTIONS`."""
    body = CONSTANT_READ.sub(lambda read: constants.get(read[0], read[0]), body)
    body = UNSET_NUMBER.sub(r"    \2 = 0;\n", body)
    for call, inline in INLINE_CALLS.items():
        body = body.replace(call, inline)
    return body
