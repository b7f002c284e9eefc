"""The Gymnasium environments."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import game_royalur as ur
from game_royalur.rl import UrEnv, UrVectorEnv


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponent", ["random", "level:2", None])
def test_gymnasiums_checker_passes(opponent):
    check_env(gymnasium.make("RoyalUr-v0", opponent=opponent).unwrapped)


@pytest.mark.parametrize("opponent", ["random", "perfect", None])
def test_the_native_vector_plays_like_single_environments(opponent):
    native, plain = (
        gymnasium.make_vec("RoyalUr-v0", 4, mode, opponent=opponent, rules="pieces=2")
        for mode in ("vector_entry_point", "sync")
    )
    assert isinstance(native, UrVectorEnv)
    ours, theirs, ends = native.reset(seed=5), plain.reset(seed=5), 0
    for _ in range(150):
        assert all(np.array_equal(a, b) for a, b in zip(ours[:-1], theirs[:-1], strict=True))
        assert all(np.array_equal(ours[-1][name], theirs[-1][name]) for name in theirs[-1])
        assert ours[0] in native.observation_space
        actions = native.action_masks().argmax(axis=1)
        ours, theirs = native.step(actions), plain.step(actions)
        ends += ours[2].sum()
    assert ends > 4


def test_a_better_policy_earns_more():
    def mean_reward(policy):
        envs = UrVectorEnv(200, "level:1", rules="pieces=3")
        info, total, games = envs.reset(seed=1)[1], 0, 0
        for _ in range(200):
            _, rewards, ended, _, info = envs.step(ur.batch.analyse(policy, info["position"], info["roll"]).best)
            assert not info["illegal"].any()
            total, games = total + rewards.sum(), games + ended.sum()
        return total / games

    assert mean_reward("random,seed=1") < -0.2 < 0 < mean_reward("expectimax:3")


def test_in_self_play_the_side_that_acted_is_paid():
    env = UrEnv(None, rules="pieces=2")
    info, ended = env.reset(seed="text")[1], False
    while not ended:
        side = info["side"]
        _, reward, ended, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert (reward, ur.batch.winners(info["position"])) == (1, side)


def test_an_illegal_action_loses_and_an_unknown_one_raises():
    env = UrEnv(side="dark", render_mode="ansi")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    assert "Dark to move" in env.render() and env.game_seed
    with pytest.raises(ur.InvalidArgument, match="17"):
        env.step(17)
    _, reward, terminated, truncated, info = env.step(5)
    assert (reward, terminated, truncated, info["illegal"]) == (-1, True, False, True)
    with pytest.raises(ur.IllegalMove, match="reset"):
        env.step(0)


def test_each_game_has_its_own_seed():
    envs = UrVectorEnv(3)
    info = envs.reset(seed=["a", b"b", "a"])[1]
    for _ in range(20):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
    assert info["position"][0] == info["position"][2] != info["position"][1]
    with pytest.raises(ur.InvalidArgument, match="seeds"):
        envs.reset(seed=[1])
    with pytest.raises(ur.InvalidArgument, match="shape"):
        envs.step([0])


def test_a_pickled_environment_goes_on_in_the_same_way():
    envs = UrVectorEnv(8, "random", rules="pieces=2")
    envs.reset()
    for _ in range(60):
        twin, actions = pickle.loads(pickle.dumps(envs)), envs.action_masks().argmax(axis=1)
        assert data_equivalence(envs.step(actions), twin.step(actions), exact=True)


def test_a_failed_opponent_leaves_the_games_as_they_were():
    faults = []

    def model(positions):
        if faults:
            raise faults.pop()
        return np.full(len(positions), 0.5)

    envs, twin = (UrVectorEnv(50, ur.Bot.from_model(model), side="dark") for _ in range(2))
    envs.reset(seed=1), twin.reset(seed=1)
    faults.append(KeyError("mine"))
    with pytest.raises(KeyError, match="mine"):
        envs.step([0] * 50)
    assert data_equivalence(envs.step([0] * 50), twin.step([0] * 50), exact=True)
