"""Matches text by its words."""

import re
import unicodedata


def has_words(text: str, query: str) -> bool:
    """Report whether text has every word of query, whole."""
    return _words_of(query) <= _words_of(text)


def _words_of(text: str) -> set[str]:
    """Drop letter case, accents and plural endings, so that "Cafés" gives "cafe"."""
    plain = "".join(c for c in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(c))
    words = (re.sub(r"ies$", "y", word) for word in re.findall(r"[^\W_]+", plain))
    return {re.sub(r"(ss|sh|ch|x)es$|(..[^s])s$", r"\1\2", word) for word in words}
