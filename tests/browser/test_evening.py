import io

from PIL import Image


def test_an_evening_of_three_games(serve, join, store):
    phone = join(serve().link)
    phone.tap("Score a finished game of Gargon…")
    phone.seat("Ann", "Ben", "Cleo")
    phone.tap("Enter by hand", "Cards", "red 1", "Result", "Score anyway", "Details…", "Add a note")
    phone.type("Note", "Ann's night")
    phone.tap("Save", "Rematch", "Player Ben…", "blue 12", "Result", "Score anyway")
    phone.tap("Game 2 tonight · Ann leads", "Change players", "Remove Ann")
    phone.seat("Dev")
    phone.tap("Enter by hand", "green 12", "Result", "Score anyway", "Game 3 tonight · Ben leads")
    phone.sees("Ben is the champion")
    phone.sees("Ben, first, 22 points, 2 wins; Ann, second, 15 points, 1 win")
    phone.tap("Share")
    with Image.open(io.BytesIO(phone.download("Share picture"))) as picture:
        assert picture.height > picture.width > 1000
    assert [game.note for game in store.series.tonight().games] == ["Ann's night", "", ""]
