"""Intervals, merging and tie-breaks."""

import copy
import dataclasses
import pickle

import numpy as np
import pytest

import game_royalur as ur


def constant(value):
    return lambda positions: np.full(len(positions), value)


def lead(positions):
    progress = ur.batch.steps(positions) @ np.arange(18)
    return 0.5 + (progress[:, 0] - progress[:, 1]) / 250


def shard(bot, first_pair, games=20):
    return ur.match(bot, "random", games, seed=1, first_pair=first_pair)


def test_a_clean_sweep_still_has_an_interval():
    result = ur.match("level:2", "random", games=200, seed=5)
    assert (result.win_rate, result.ci95, result.ci95_high) == (1, 0, 1)
    assert 0.95 < result.ci95_low < 0.9949
    assert "100.00% (95% interval 95.38 to 100.00)" in str(result)
    assert "95.38 to 100.00" in result._repr_html_()
    assert result.adjusted_ci95_low is result.adjusted_ci95_high is None
    assert dataclasses.asdict(result)["ci95_low"] == pickle.loads(pickle.dumps(result)).ci95_low == result.ci95_low


@pytest.mark.parametrize("players", [("level:2", "random"), ("level:2", "level:1"), ("random", "level:1")])
def test_schnapsen_gives_the_same_interval_for_the_same_figures(players):
    of_ur = ur.match(*players, games=60, seed=1, rules="pieces=3")
    figures = {name: getattr(of_ur, name) for name in ("games", "wins", "losses", "win_rate", "ci95")}
    of_cards = dataclasses.replace(ur.schnapsen.match("random", "random", games=2), **figures)
    assert (of_cards.ci95_low, of_cards.ci95_high) == pytest.approx((of_ur.ci95_low, of_ur.ci95_high), abs=1e-4)
    assert copy.copy(of_cards) == of_cards and "(95% interval " in str(of_cards)


def test_no_game_is_merged_twice():
    first, second, third = (shard("level:1", start) for start in (0, 10, 30))
    merged = ur.MatchResult.merge([third, first, second])
    assert merged.pairs == (range(20), range(30, 40))
    for parts in ([first, first], [first, copy.copy(first)], [first, shard("level:1", 9)], [merged, second]):
        with pytest.raises(ur.InvalidArgument, match=r"twice|both hold the games of pair"):
            ur.MatchResult.merge(parts)
    assert ur.MatchResult.merge([merged, shard("level:1", 20)]) == shard("level:1", 0, games=80)


def test_results_of_different_models_are_not_merged():
    first = shard(ur.Bot.from_model(lead), 0)
    elsewhere = pickle.loads(pickle.dumps(shard(ur.Bot.from_model(lambda positions: lead(positions) + 1e-6), 10)))
    merged = ur.MatchResult.merge([first, elsewhere])
    for other in (ur.Bot.from_model(constant(0.5)), ur.Bot.from_model(lead, ties="random")):
        with pytest.raises(ur.InvalidArgument, match="different models, though each is called custom:1"):
            ur.MatchResult.merge([merged, shard(other, 20)])


def test_faint_or_noisy_models_are_told_apart():
    faint = shard(ur.Bot.from_model(lambda positions: 0.5 + (lead(positions) - 0.5) / 500), 0)
    random = np.random.default_rng(1)
    for other in (lambda positions: 0.5 - (lead(positions) - 0.5) / 500, lambda some: random.random(len(some))):
        with pytest.raises(ur.InvalidArgument, match="different models"):
            ur.MatchResult.merge([faint, shard(ur.Bot.from_model(other), 10)])


def test_results_of_a_network_whose_file_has_changed_are_not_merged(tmp_path):
    path = tmp_path / "my.urnet"
    ur.networks.Network.embedded().save(path)
    first, second = (shard(f"network:1,file={path}", start) for start in (0, 10))
    assert ur.MatchResult.merge([first, second]).games == 40
    ur.networks.Network.from_weights(np.zeros(ur.networks.Architecture().weights)).save(path)
    with pytest.raises(ur.InvalidArgument, match="different models"):
        ur.MatchResult.merge([first, shard(f"network:1,file={path}", 10)])


def test_the_shards_of_a_noisy_model_are_merged():
    random = np.random.default_rng(1)
    noisy = ur.Bot.from_model(lambda positions: random.random(len(positions)))
    assert ur.MatchResult.merge([shard(noisy, 0), shard(noisy, 10)]).games == 40


def test_with_random_ties_a_model_that_knows_nothing_plays_at_random():
    greedy, honest = (ur.Bot.from_model(constant(0.5), ties=ties) for ties in ("greedy", "random"))
    assert ur.match(greedy, "random", games=400, seed=1).ci95_low > 0.85
    result = ur.match(honest, "random", games=400, seed=1)
    assert result.ci95_low < 0.5 < result.ci95_high
    assert result == ur.match(honest, "random", games=400, seed=1)
    with pytest.raises(ur.InvalidArgument, match="'greedy' or 'random'"):
        ur.Bot.from_model(lead, ties="first")


def test_random_ties_are_only_among_the_best_moves_and_survive_a_pickle():
    bot = ur.Bot.from_model(lead, ties="random")
    positions, rolls = ur.batch.sample(500, seed=1)
    twin = pickle.loads(pickle.dumps(bot))
    found, plain = (ur.batch.analyse(each, positions, rolls) for each in (bot, ur.Bot.from_model(lead)))
    assert (found.values[np.arange(500), found.best] == np.nanmax(plain.values, axis=1)).all()
    assert (found.best != plain.best).any()
    assert (ur.batch.analyse(twin, positions, rolls).best == found.best).all()
    assert twin == bot != ur.Bot.from_model(lead) and "ties='random'" in repr(twin)
