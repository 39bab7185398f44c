"""Suggests the word that a user probably meant. The web page also runs this, on MicroPython."""

from picoteller.typing_shim import Iterable
from picoteller_host.userfiles.unicode import lower

_LONGEST_COMPARED = 40
_ALIKE_ENOUGH = 0.7


def closest(word: str, known: "Iterable[str]") -> str | None:
    """Returns the word in `known` that `word` is probably a misspelling of, or None."""
    typed = lower(word[:_LONGEST_COMPARED])
    scored = [(_likeness(lower(name), typed), lower(name), name) for name in known]
    likeness, _, name = max(scored, default=(0, "", ""))
    return name if likeness >= _ALIKE_ENOUGH else None


def _likeness(first: str, second: str) -> float:
    """Returns how alike two words are, from 0 to 1, as difflib's SequenceMatcher.ratio() does.

    MicroPython has no difflib. This finds the longest run of letters that is in both words, and
    then does the same to the left and to the right of that run.
    """
    common, pairs = 0, [(first, second)]
    while pairs:
        ours, theirs = pairs.pop()
        start = size = 0
        for at in range(len(ours)):
            while at + size < len(ours) and ours[at : at + size + 1] in theirs:
                start, size = at, size + 1
        if size:
            common += size
            before, _, after = theirs.partition(ours[start : start + size])
            pairs += [(ours[:start], before), (ours[start + size :], after)]
    return 2 * common / max(1, len(first) + len(second))


def hint(word: str, known: "Iterable[str]") -> str:
    names = list(known)
    likely = closest(word, names)
    return f'did you mean "{likely}"?' if likely else f"expected one of: {', '.join(names)}"
