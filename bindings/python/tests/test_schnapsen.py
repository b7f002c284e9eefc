import copy
import json
import pickle
import random
from dataclasses import asdict
from pathlib import Path

import pytest

import game_royalur as ur
from game_royalur import schnapsen
from game_royalur.schnapsen import Bot, Card, Game, Move

VECTORS = Path(__file__).resolve().parents[4] / "shared/reference/schnapsen-0.01"
VARIANTS = ["schnapsen", "sixtysix"]


def recorded(name):
    if not VECTORS.is_dir():
        pytest.skip("no ../shared/reference folder")
    for line in (VECTORS / name).read_text().splitlines():
        row = json.loads(line)
        yield row, Game(row["variant"], seed=bytes.fromhex(row["seed"]), dealer=row["dealer"], final_claim=False)


def brief(move):
    if move.card:
        return f"{move.kind[0]}{move.card.id}"
    return f"m{move.suit}{move.value}" if move.suit else move.kind


def test_the_recorded_matches():
    levels = Bot("level:1"), Bot("level:2")
    for row, game in recorded("matches.jsonl"):
        for deal in row["deals"]:
            for seat, legal, played, *choices in deal["steps"]:
                moves = game.legal_moves
                assert (game.turn, " ".join(map(brief, moves))) == (seat, legal)
                assert [moves.index(bot.choose(game)) for bot in levels] == choices
                events = game.play(moves[played])
            assert asdict(events[-2].result).items() <= deal["result"].items()
            assert game.scores == deal["scores"]
        assert (game.winner, len(game.deals)) == (row["result"]["winner"], row["result"]["deals"])


def test_the_recorded_refusals_and_events():
    for row, game in recorded("calls.jsonl"):
        for call in row["calls"]:
            try:
                move = Move(call["seat"], call["move"]["kind"], call["move"].get("card"), call["move"].get("suit"))
                assert [event.kind for event in game.play(move)] == [event["kind"] for event in call["events"]]
            except ur.IllegalMove as error:
                assert error.code == call["error"]
            except ur.InvalidArgument:
                assert "error" in call


@pytest.mark.parametrize("variant", VARIANTS)
def test_views_agree_with_each_other_and_hide_the_other_hand(variant):
    game, chance = Game(variant, seed=3), random.Random(3)
    while not game.is_over:
        ours, theirs = game.view("p1"), game.view("p2")
        assert ours.other_hand_size == len(theirs.hand) and set(ours.shown) <= set(theirs.hand)
        assert (ours.tricks, ours.melds, ours.scores) == (theirs.tricks, theirs.melds, game.scores)
        assert len(ours.tricks) == sum(ours.tricks_won.values())
        for card in set(theirs.hand) - set(ours.shown):
            assert str(card) not in str(ours) and card.long_name not in ours._repr_html_()
        assert all(card.long_name in ours._repr_html_() for card in ours.hand)
        move = chance.choice([move for move in game.legal_moves if move.kind != "claim"])
        game.play(chance.choice([move, str(move), move.card or move]))
        assert game.history[-1] == move
    assert sum(deal.game_points for deal in game.deals if deal.winner == game.winner) >= 7
    assert game.legal_moves == ()


def stored_examples():
    game, bot = Game("sixtysix", seed="a"), Bot("level:2", seed="b")
    while not game.deals or not game.view().melds or not game.view().tricks:
        game.play(bot.choose(game))
    view, result = game.view(), schnapsen.match("level:1", bot, games=2, seed=1)
    parts = (view.hand[0], view.legal_moves[0], view.melds[0], view.tricks[0], game.events[0], game.deals[0])
    return [game, bot, view, result, *parts]


def test_stored_pickles_of_every_class_still_load():
    stored = pickle.loads((Path(__file__).parent / "data/schnapsen-1.pickle").read_bytes())
    assert stored == stored_examples()
    classes = {value for value in map(vars(schnapsen).get, schnapsen.__all__) if isinstance(value, type)}
    assert classes == set(map(type, stored))


def test_everything_pickles_and_copies():
    game, bot = Game("sixtysix", seed="a", dealer="p2", final_claim=False), Bot("sampler:1,samples=3", seed=b"\0,\xff")
    while not game.deals or not game.view().tricks:
        game.play(bot.choose(game))
    view, result = game.view(), schnapsen.match("random", bot, games=2, seed=1)
    for thing in (game, bot, view, result, game.events, game.history, game.deals, Card("AS")):
        assert pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == thing
    thawed = pickle.loads(pickle.dumps(view))
    assert (str(thawed), thawed._repr_html_(), hash(thawed)) == (str(view), view._repr_html_(), hash(view))
    assert game.seed.hex().encode() not in pickle.dumps(view)
    assert bot.choose(thawed) == bot.choose(view)
    twin = copy.copy(game)
    twin.play(bot.choose(copy.deepcopy(view)))
    assert twin != game and not twin.final_claim


def test_seeds():
    assert Game(seed=1) == Game(seed="1") == Game(seed=Game(seed=1).seed) != Game(seed=2)
    assert Game() != Game()
    assert len({Bot("random", seed=seed).choose(Game(seed=1)) for seed in range(20)}) > 1


def test_a_record_reads_as_people_save_it():
    game = Game(seed=1)
    game.play(game.legal_moves[-1])
    assert Game.from_record(game.to_record().replace("\n", "\r\n").encode("utf-16")) == game


@pytest.mark.parametrize(
    ("call", "kind", "code"),
    [
        (lambda: Game("skat"), ur.InvalidArgument, "bad_variant"),
        (lambda: Game(dealer="north"), ur.InvalidArgument, "bad_deal"),
        (lambda: Game(seed=bytes(70_000)), ur.InvalidArgument, "too_large"),
        (lambda: Game().view(""), ur.InvalidArgument, "bad_argument"),
        (lambda: Game().play("pass"), ur.MalformedText, "bad_move"),
        (lambda: Game().play("9S"), ur.IllegalMove, "not_held"),
        (lambda: Game().play(Move("p1", "close")), ur.IllegalMove, "not_your_turn"),
        (lambda: Bot().choose(Game().view("p1")), ur.IllegalMove, "not_your_turn"),
        (lambda: Game.from_record("schnapsen-record 2"), ur.MalformedText, "bad_record"),
        (lambda: Bot("level:3"), ur.MalformedText, "bad_player"),
        (lambda: Card(25), ur.InvalidArgument, "bad_argument"),
        (lambda: schnapsen.match("random", "random", games=0), ur.InvalidArgument, "bad_argument"),
    ],
)
def test_bad_input_has_a_code(call, kind, code):
    with pytest.raises(kind) as raised:
        call()
    assert raised.value.code == code


def test_a_match_repeats_on_any_threads_and_can_be_stopped():
    def play(**options):
        return schnapsen.match("level:1", "random", seed=1, variant="sixtysix", **options)

    result = play(games=99, threads=1)
    assert result == play(games=100, threads=3) and result.wins + result.losses == 100 and result.win_rate > 0.9
    with pytest.raises(ZeroDivisionError):
        play(games=10**12, progress=lambda done, total: 1 / 0)


def test_a_game_starts_from_a_score_and_can_be_resigned():
    game = schnapsen.Game(seed=1, scores={"p1": 2, "p2": 5})
    assert (game.to_win, game.resigned) == ({"p1": 2, "p2": 5}, None)
    game.resign()
    assert (game.resigned, game.winner, game.is_over, game.legal_moves) == ("p2", "p1", True, ())
    assert str(game.events[-1]) == "p2 resigns, and p1 wins the match"
    assert pickle.loads(pickle.dumps(game)) == game
    assert pickle.loads(pickle.dumps(game.view())) == game.view()
    with pytest.raises(ur.IllegalMove, match="the match is over"):
        game.resign("p1")


@pytest.mark.parametrize("scores", [{"p1": 0, "p2": 5}, {"p1": 2**40, "p2": 5}, {"p1": 2}, [2, 5]])
def test_impossible_scores_are_refused(scores):
    with pytest.raises(ur.InvalidArgument, match="score"):
        schnapsen.Game(seed=1, scores=scores)


def test_a_visitor_cannot_name_a_slow_bot():
    assert schnapsen.Bot.for_visitor("sampler:2") == schnapsen.Bot("sampler:2")
    with pytest.raises(ur.Error, match="a visitor may not"):
        schnapsen.Bot.for_visitor("sampler:2,depth=6")
