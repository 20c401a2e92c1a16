"""Refit the recogniser, in memory, to strips 32 pixels high instead of 48.

Its convolutions take any height. Only the declared shapes and the pooling that folds three rows into one assume 48.
At 32 the same time buys more predictions along the line, and running text is read both sooner and better.
"""

from collections.abc import Iterator

# Protobuf field numbers in an ONNX file.
_GRAPH, _VALUE_INFO, _UNUSED = 7, 13, 3
_LENGTH_DELIMITED = 2
_EDITS = {
    b"\x08\x03\n\x02\x08\x30\n\x14": b"\x08\x03\n\x02\x08\x20\n\x14",  # the input's shape: 3 by 48 to 3 by 32
    b"kernel_shape@\x03@\x02\xa0\x01\x07*\x10\n\x07strides@\x03": (
        b"kernel_shape@\x02@\x02\xa0\x01\x07*\x10\n\x07strides@\x02"
    ),
}


def lowered(model: bytes) -> bytes | None:
    """None for a model that is not built in the way expected."""
    for old, new in _EDITS.items():
        if model.count(old) != 1:
            return None
        model = model.replace(old, new)
    edited = bytearray(model)
    for number, _, start, end in _fields(model, 0, len(model)):
        if number == _GRAPH:
            for inner, tag_at, _, _ in _fields(model, start, end):
                if inner == _VALUE_INFO:  # the shapes of inner layers, which the runtime works out again
                    edited[tag_at] = _UNUSED << 3 | _LENGTH_DELIMITED
    return bytes(edited)


def _fields(message: bytes, at: int, end: int) -> Iterator[tuple[int, int, int, int]]:
    """Each nested field's number, and where its tag is and its content starts and ends."""
    while at < end:
        tag_at = at
        tag, at = _varint(message, at)
        length, at = _varint(message, at)
        if tag & 7 == _LENGTH_DELIMITED:
            yield tag >> 3, tag_at, at, at + length
            at += length


def _varint(message: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while message[at] & 0x80:
        value |= (message[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return value | message[at] << shift, at + 1
