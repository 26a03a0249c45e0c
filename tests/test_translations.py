import copy
import pickle
import re
from datetime import UTC, datetime
from string import Formatter

import pytest

from companion.exchange.json_file import parse
from companion.games import Match, Refused
from companion.games.gargon import RULES, Card, Colour, events
from companion.games.gargon.amulet_table import Amulets
from companion.games.gargon.cards import Holding, Tally, card_count
from companion.games.gargon.sheet import read_sheet
from companion.games.messages import SEMICOLON, Joined, forms_of
from companion.language import best_of, formats, translate
from translations import update

TERMS = ("colour", "pile", "month")  # the contexts whose words have forms


@pytest.fixture(scope="module")
def template():
    return update.template()


@pytest.fixture(scope="module", params=update.TRANSLATED)
def catalogue(request):
    return update.read(request.param)


def texts(message):
    return [*message.string] if message.pluralizable else [message.string]


def fields(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


def test_nothing_is_missing_or_stale(template, catalogue):
    """`python -m translations.update` lists what is new."""
    wanted = {(message.context, message.id) for message in template if message.id}
    done = {(m.context, m.id) for m in catalogue if m.id and all(texts(m)) and not m.fuzzy}
    assert (wanted - done, done - wanted) == (set(), set())
    assert update.compiled_file(str(catalogue.locale)).read_bytes() == update.compiled(catalogue)


def test_a_translation_uses_its_messages_values_and_only_forms_that_exist(catalogue):
    words = {kind: [forms_of(m.string) for m in catalogue if m.context == kind] for kind in TERMS}
    for message in filter(lambda message: message.id, catalogue):
        source = message.id[1] if message.pluralizable else message.id
        names = {name for name, _ in fields(source)}
        for text in texts(message):
            used = {name for name, _ in fields(text)}
            assert used - {"n"} == names - {"n"}, text
            for name, form in fields(text):
                if form and form[0].isalpha():
                    assert all(form in forms for forms in words[name]), text


@pytest.mark.parametrize(
    "call", ['Message(f"{n} cards")', 'require(n, "too " + "many")', 'Plural("a", word, 2)']
)
def test_a_text_that_is_put_together_cannot_be_collected(call):
    with pytest.raises(ValueError, match="Not a literal text"):
        list(update.messages_in(call))


@pytest.mark.parametrize(
    ("language", "said", "none", "date", "number"),
    [
        ("en", "Ann wins the red 7", "0 cards", "04 March 2026", "7.5"),
        ("de", "Ann gewinnt die rote 7", "0 Karten", "4. März 2026", "7,5"),
        ("fr", "Ann gagne le 7 rouge", "0 carte", "4 mars 2026", "7,5"),
    ],
)
def test_cards_plurals_dates_and_numbers_follow_the_language(language, said, none, date, number):
    match = Match(RULES, ["Ann", "Ben", "Cleo"])
    match.play(events.Win(0, Card(Colour.RED, 7)))
    day = formats.day(datetime(2026, 3, 4, 12, tzinfo=UTC))
    messages = (match.label(0), card_count(0), day, formats.decimal(7.5))
    assert [translate(message, language) for message in messages] == [said, none, date, number]


def test_the_library_speaks_english_in_strings_that_can_be_copied():
    match = Match(RULES, ["Ann", "Ben", "{Cleo}"])
    match.play(events.Win(2, Card(Colour.RED, 1)))
    match.play(events.Finish())
    assert match.log()[0] == "{Cleo} wins the red 1"
    assert pickle.loads(pickle.dumps(match.result)) == copy.deepcopy(match.result) == match.result
    assert match.result.reason == "15 points, 15 ahead"
    with pytest.raises(Refused) as refusal:
        match.play(events.Finish())
    assert str(pickle.loads(pickle.dumps(refusal.value))) == "The game is already finished."


def test_the_first_language_of_the_device_that_we_speak():
    assert (best_of(["nl-BE", "FR-be", "de"]), best_of(["ja"]), best_of([])) == ("fr", "en", "en")


@pytest.mark.parametrize(
    ("language", "date"), [("en", "01 May 2026"), ("de", "1. Mai 2026"), ("fr", "1er mai 2026")]
)
def test_the_first_of_a_month(language, date):
    assert translate(formats.day(datetime(2026, 5, 1, 12).astimezone()), language) == date


def test_french_has_a_no_break_space_before_its_double_signs():
    both = Joined(SEMICOLON, [card_count(1), card_count(2)])
    assert (both, translate(both, "fr")) == ("1 card; 2 cards", "1 carte\xa0; 2 cartes")
    for message in filter(lambda message: message.id, update.read("fr")):
        for text in texts(message):
            assert not re.search(r"[^\xa0][;?!»]|[^\xa0]: |«[^\xa0]", text), text


@pytest.mark.parametrize(
    "text",
    [
        "Spieler;Farbe;Karten;Amulette;Nullen\nZoé;WEISS;2;5;1\nZoé;Grün;1;1;0",
        "Name;Farbe;Anzahl Karten;Amulette;Nullen\nZoé;weiße;2;5;1\nZoé;Gru\u0308n;1;1;0",
        "Nom;Prénom;Couleur;Cartes;Nombre d’amulettes;Zéros\nX;Zoé;Blancs;2;5;1\nX;Zoé;FEE;1;1;0",
        "player,Nom,colour,cards,Karten,amulets,zeros\nZoé,X,white,2,?,5,1\nZoé,X,green,1,?,1,0",
    ],
)
def test_a_sheet_in_the_players_own_words(text):
    assert read_sheet(text, Amulets()).won == {
        "Zoé": {Colour.WHITE: Holding(Tally(2, 5, 1)), Colour.GREEN: Holding(Tally(1, 1, 0))}
    }


@pytest.mark.parametrize(
    ("text", "language", "said"),
    [
        (
            "Name;Farbe;Karten",
            "en",
            'row 1: The header needs "values", or else "amulets" and "zeros".',
        ),
        (
            "Name;Farbe;Karten;Amulette",
            "de",
            "Zeile 1: Die Kopfzeile braucht „Werte“ oder aber „Nullen“.",
        ),
        ("Name;Farbe;Werte;Wert", "de", "Zeile 1: Die Spalte „Werte“ gibt es zweimal."),
        (
            "Joueur;Couleur;Valeurs;Cartes\nZoé;vert;;x",
            "fr",
            "ligne 2\xa0: «\xa0cartes\xa0» doit être un nombre entier, pas 'x'.",
        ),
    ],
)
def test_a_refused_sheet_names_its_columns_in_the_language(text, language, said):
    with pytest.raises(Refused) as refusal:
        read_sheet(text, Amulets())
    assert translate(refusal.value.message, language) == said


def test_the_json_parsers_english_stays_out_of_a_translation():
    with pytest.raises(Refused, match="Expecting value") as refusal:
        parse(b"Spieler;Farbe")
    said = "Die Datei ist beschädigt oder kein JSON (Zeile 1, Spalte 1)."
    assert translate(refusal.value.message, "de") == said
