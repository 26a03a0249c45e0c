"""Collects the source's messages into each catalogue, and compiles it.

python -m translations.update [LANGUAGE...]

A language is added by naming it in `companion.language.LANGUAGES` and running this.
"""

import ast
import io
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from companion.language import DEFAULT, LANGUAGES
from vision import errors

ROOT = Path(__file__).resolve().parents[1]
TRANSLATED = [code for code in LANGUAGES if code != DEFAULT]
# Which arguments of each call are the context, the text and its plural.
_CALLS = {
    "Message": (None, 0, None),
    "Plural": (None, 0, 1),
    "Term": (0, 1, None),
    "require": (None, 1, None),
}
_DATE = datetime(2026, 1, 1, tzinfo=UTC)  # fixed, so that the same messages give the same files


def source_file(language: str) -> Path:
    return ROOT / f"translations/{language}.po"


def compiled_file(language: str) -> Path:
    return ROOT / f"companion/language/{language}.mo"


def messages_in(source: str) -> Iterator[tuple[str | None, str | tuple[str, str]]]:
    """Each context and text. Raises ValueError for a text that is put together at run time."""
    for call in ast.walk(ast.parse(source)):
        if not (
            isinstance(call, ast.Call)
            and isinstance(call.func, ast.Name)
            and call.func.id in _CALLS
        ):
            continue
        context, text, plural = (
            None if at is None else call.args[at] for at in _CALLS[call.func.id]
        )
        if call.func.id == "require" and isinstance(text, ast.Call | ast.Name):
            continue  # a message that is made elsewhere
        if isinstance(text, ast.Name) and text.id == "cause":
            continue  # `require` itself
        words = _literal(text) if plural is None else (_literal(text), _literal(plural))
        yield context and _literal(context), words


def _literal(node: ast.expr | None) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    raise ValueError(f"Not a literal text: {node and ast.unparse(node)}")


def template() -> Catalog:
    catalogue = Catalog(creation_date=_DATE)
    for path in sorted((ROOT / "companion").rglob("*.py")):
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        for context, words in messages_in(path.read_text(encoding="utf-8")):
            catalogue.add(words, context=context, locations=place)
    for words in (*errors.SENTENCES.values(), *errors.OTHER_FORMATS.values()):
        catalogue.add(words, locations=[("vision/errors.py", 0)])
    return catalogue


def read(language: str) -> Catalog:
    if not source_file(language).exists():
        return Catalog(
            language,
            project="Table Companion",
            version="1",
            msgid_bugs_address="the project's issue tracker",
            last_translator="model-written",
            language_team="none",
            header_comment="",
            fuzzy=False,
            revision_date=_DATE,
        )
    with source_file(language).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    content = io.BytesIO()
    mofile.write_mo(content, catalogue)
    return content.getvalue()


def main() -> None:
    messages = template()
    for language in sys.argv[1:] or TRANSLATED:
        catalogue = read(language)
        catalogue.update(messages, no_fuzzy_matching=True)
        with source_file(language).open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        compiled_file(language).write_bytes(compiled(read(language)))
        missing = sum(
            not all(m.string if m.pluralizable else [m.string]) for m in catalogue if m.id
        )
        print(f"{language}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    main()
