"""Sets of rows, as runs of bits in one flat array of 64-bit words. These are for compiled code only.

A set is known by the place of its first word. Its `width` in words is a whole number of blocks, and a block
is handled by a few vector instructions, which LLVM chooses for the processor. Nothing checks the places.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from burrwood.engine.jit import Array, index, inner, lowest_bit

BLOCK = 8  # words

_WORD = ir.IntType(64)
_BLOCK = ir.VectorType(_WORD, BLOCK)


@inner
def width_for(rows: int) -> int:
    """Return the width of the sets that can hold so many rows."""
    return (rows + 64 * BLOCK - 1) // (64 * BLOCK) * BLOCK


def new_words(length: int) -> Array:
    """Return an array of zeros in which each block lies within one line of the processor's cache."""
    words = np.zeros(length + BLOCK, np.int64)
    first = -(words.ctypes.data // words.itemsize) % BLOCK
    return words[first : first + length]


@inner
def subtract(words: Array, to: int, one: int, other: int, width: int) -> None:
    """Write at `to` the rows of `one` that are not in `other`."""
    at = 0
    while True:  # Most sets are one block, and a `for` loop would spend longer on starting.
        _subtract_block(words, to + at, one + at, other + at)
        at += BLOCK
        if at >= width:
            return


@inner
def meet(words: Array, one: int, other: int, width: int) -> bool:
    """Return whether two sets have a row in common."""
    at = 0
    while not _common_words(words, one + at, other + at):
        at += BLOCK
        if at >= width:
            return False
    return True


@inner
def count_common(words: Array, one: int, other: int, width: int) -> int:
    """Return how many rows two sets have in common."""
    count = 0
    at = 0
    while True:
        count += _common_count(words, one + at, other + at)
        at += BLOCK
        if at >= width:
            return count


@inner
def fold_common(words: Array, one: int, other: int, width: int) -> int:
    """Return the bitwise OR of all the words of the rows that two sets have in common."""
    folded = _common_fold(words, one, other)
    at = BLOCK
    while at < width:
        folded |= _common_fold(words, one + at, other + at)
        at += BLOCK
    return folded


@inner
def take_first(words: Array, one: int, other: int) -> int:
    """Remove from `one` the first row that is also in `other`, and return it. There must be such a row."""
    at = 0
    while not _common_words(words, one + at, other + at):
        at += BLOCK
    at += lowest_bit(_common_words(words, one + at, other + at))
    bit = lowest_bit(words[index(one + at)] & words[index(other + at)])
    words[index(one + at)] ^= 1 << bit
    return 64 * at + bit


@inner
def transpose(words: Array, start: int, end: int, width: int) -> None:
    """In each 64 of the sets from `start` to `end`, swap bit `i` of set `j` with bit `j` of set `i`.

    That is done within each word. It swaps the corners of squares of 64 bits a side, then of 32, and so on.
    """
    side = 32
    low_halves = 0xFFFFFFFF
    while side:
        apart = side * width
        at = start
        run_end = start + apart
        while at < end:
            _swap_bits(words, at, at + apart, side, low_halves)
            at += BLOCK
            if at == run_end:
                at += apart
                run_end += 2 * apart
        side >>= 1
        low_halves ^= low_halves << side


# The instructions on blocks. Each is given as numba asks: by its signature and a generator of its code.


def _places(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """Return a pointer to each block, given the array and the places in it."""
    words, *starts = arguments
    data = context.make_array(signature.args[0])(context, builder, words).data
    return [builder.bitcast(builder.gep(data, [start]), _BLOCK.as_pointer()) for start in starts]


def _of_common_bits(reduce: Callable[[Any, Any], Any]) -> Callable[[Array, int, int], int]:
    """Return an instruction that makes one word, by `reduce`, from the bits that two blocks both have."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        one, other = (builder.load(at, align=8) for at in _places(context, builder, signature, arguments))
        return reduce(builder, builder.and_(one, other))

    def define(_typing_context: Any, words: Any, _one: Any, _other: Any) -> Any:
        return numba.int64(words, numba.int64, numba.int64), generate

    return cast("Callable[[Array, int, int], int]", intrinsic(define))


@_of_common_bits
def _common_words(builder: Any, block: Any) -> Any:
    """Give a bit for each word that is not zero."""
    flags = builder.icmp_unsigned("!=", block, _BLOCK(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(BLOCK)), _WORD)


@_of_common_bits
def _common_count(builder: Any, block: Any) -> Any:
    """Give the number of bits that are set."""
    return builder.trunc(builder.ctpop(builder.bitcast(block, ir.IntType(64 * BLOCK))), _WORD)


@_of_common_bits
def _common_fold(builder: Any, block: Any) -> Any:
    """Give the bitwise OR of the words."""
    name = f"llvm.vector.reduce.or.v{BLOCK}i64"
    return builder.call(
        builder.module.declare_intrinsic(name, fnty=ir.FunctionType(_WORD, [_BLOCK])), [block]
    )


def _define_subtract(_typing_context: Any, words: Any, _to: Any, _one: Any, _other: Any) -> Any:
    """Define `subtract` for one block."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        to, *places = _places(context, builder, signature, arguments)
        one, other = (builder.load(at, align=8) for at in places)
        builder.store(builder.xor(one, builder.and_(one, other)), to, align=8)
        return context.get_dummy_value()

    return numba.void(words, *[numba.int64] * 3), generate


def _define_swap(_typing_context: Any, words: Any, _one: Any, _other: Any, _shift: Any, _mask: Any) -> Any:
    """Define the swap of the bits of `mask` in each word of `other` with those `shift` higher in `one`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        places = _places(context, builder, signature, arguments[:3])
        one, other = (builder.load(at, align=8) for at in places)
        shift, mask = (_in_every_word(builder, word) for word in arguments[3:])
        differing = builder.and_(builder.xor(builder.lshr(one, shift), other), mask)
        builder.store(builder.xor(one, builder.shl(differing, shift)), places[0], align=8)
        builder.store(builder.xor(other, differing), places[1], align=8)
        return context.get_dummy_value()

    return numba.void(words, *[numba.int64] * 4), generate


def _in_every_word(builder: Any, word: Any) -> Any:
    """Return a block of copies of a word."""
    block = _BLOCK(None)
    for place in range(BLOCK):
        block = builder.insert_element(block, word, _WORD(place))
    return block


_subtract_block = cast("Callable[[Array, int, int, int], None]", intrinsic(_define_subtract))
_swap_bits = cast("Callable[[Array, int, int, int, int], None]", intrinsic(_define_swap))
