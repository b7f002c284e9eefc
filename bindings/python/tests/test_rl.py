"""The Gymnasium environments."""

import copy
import multiprocessing
import pickle

import gymnasium
import numpy as np
import pettingzoo.test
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


LAST_PIECE = "4xx2/8/4xxl1 l 0 6 7 0"


def native_and_plain(**options):
    return [gymnasium.make_vec("RoyalUr-v0", 3, mode, **options) for mode in ("vector_entry_point", "sync")]


def play_on(envs, steps=30):
    """All that the next steps show, but for the `info`."""
    masks = envs.action_masks if isinstance(envs, UrVectorEnv) else lambda: np.array(envs.call("action_masks"))
    return [[part.tolist() for part in envs.step(masks().argmax(axis=1))[:-1]] for _ in range(steps)]


@pytest.mark.parametrize("opponent", ["random", "level:1", None])
def test_a_game_begins_at_the_position_given(opponent):
    env = UrEnv(opponent)
    for seed in range(10):
        info = env.reset(seed=seed, options={"position": LAST_PIECE})[1]
        assert (ur.Position.from_code(info["position"]).text, info["roll"]) == (LAST_PIECE, 1)
        env = pickle.loads(pickle.dumps(env))
        assert env.step(info["action_mask"].argmax())[1:3] == (1, True)
    assert ur.Position.from_code(env.reset()[1]["position"]).home("light") == 0


def test_each_game_may_have_its_own_position():
    positions, _ = ur.batch.sample(50, seed=1, rules="masters")
    info = UrVectorEnv(50, rules="masters").reset(options={"position": positions})[1]
    assert np.array_equal(info["position"], positions) and info["action_mask"].any(axis=1).all()


@pytest.mark.parametrize("make", [UrEnv, lambda **options: UrVectorEnv(2, **options)])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"postion": LAST_PIECE}, "no option 'postion'"),
        ({"position": "4xx2/8/4xx2 l 0 7 7 0"}, "already won"),
        ({"position": ur.Position(rules="pieces=4")}, "of finkel pieces=4"),
        ({"position": ur.Position().mirrored()}, "the learner plays light"),
        ({"position": [LAST_PIECE] * 3}, "one for each game"),
    ],
)
def test_an_option_that_cannot_be_obeyed_is_refused(make, options, cause):
    with pytest.raises(ur.InvalidArgument, match=cause):
        make(side="light").reset(options=options)


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": [None, 9, None]},
        {"seed": [None] * 3},
        {"options": {"reset_mask": np.array([True, False, False])}},
        {"seed": 20, "options": {"reset_mask": np.array([False, True, True]), "position": LAST_PIECE}},
    ],
)
def test_a_second_reset_is_as_in_gymnasiums_own_vector(arguments):
    seen = []
    for envs in native_and_plain(rules="finkel", max_episode_steps=7):
        envs.reset(seed=1)
        seen.append([play_on(envs, 10), envs.reset(**copy.deepcopy(arguments))[0].tolist(), play_on(envs)])
    assert seen[0] == seen[1]


def test_a_limit_on_steps_truncates_as_gymnasiums_own_does():
    seen = []
    for envs in native_and_plain(rules="pieces=1", max_episode_steps=6):
        envs.reset(seed=1)
        seen.append(play_on(envs, 200))
    assert seen[0] == seen[1]
    assert any(any(step[2]) for step in seen[0]) and any(any(step[3]) for step in seen[0])


@pytest.mark.parametrize("make", [UrEnv, lambda: UrVectorEnv(3)])
def test_the_dice_follow_from_np_random(make):
    def starts(env):
        return [env.reset()[0].tolist() for _ in range(20)]

    envs = [make() for _ in range(3)]
    envs[0].reset(seed=1)
    for env, seed in zip(envs, (7, 7, 8), strict=True):
        env.np_random = np.random.default_rng(seed)
    assert starts(envs[0]) == starts(envs[1]) != starts(envs[2])

    unseeded, again = make(), make()
    unseeded.reset()
    again.reset(seed=unseeded.np_random_seed)
    assert starts(unseeded) == starts(again)


@pytest.mark.parametrize("seed", [np.int64(1), "text"])
def test_any_seed_seeds_np_random(seed):
    env = UrEnv()
    assert len({env.reset(seed=seed) and env.np_random.random() for _ in range(2)}) == 1


@pytest.mark.parametrize(("seed", "different"), [(None, 3), (1, 1)])
@pytest.mark.posix
def test_forked_workers_share_only_a_seed_that_was_given(seed, different):
    env, context = UrEnv(), multiprocessing.get_context("fork")
    env.reset(seed=seed)
    seeds = context.SimpleQueue()
    for _ in range(3):
        worker = context.Process(target=lambda: seeds.put(env.reset() and env.game_seed))
        worker.start()
        worker.join()
        assert worker.exitcode == 0
    assert len({seeds.get() for _ in range(3)}) == different


@pytest.mark.parametrize("rules", ["pieces=2", "masters pieces=2"])
def test_a_step_shows_what_the_batch_calls_make_of_its_positions(rules):
    envs = UrVectorEnv(40, "random", rules=rules)
    _, info = envs.reset(seed=1)
    for _ in range(60):
        observations, *_, info = envs.step(info["action_mask"].argmax(axis=1))
        positions, rolls = info["position"], info["roll"]
        assert np.array_equal(observations, ur.batch.observations(positions, rolls))
        assert np.array_equal(info["action_mask"][rolls > 0], ur.batch.action_masks(positions, rolls)[rolls > 0])
        assert np.array_equal(info["side"], ur.batch.sides(positions))


def test_no_mask_is_empty():
    envs = UrVectorEnv(64, "random", rules="pieces=1")
    _, info = envs.reset(seed=1)
    ends = 0
    for step in range(40):
        actions = np.where(np.arange(64) == step, 16, info["action_mask"].argmax(axis=1))
        _, _, terminated, _, info = envs.step(actions)
        assert info["action_mask"].any(axis=1).all() and envs.action_masks().any(axis=1).all()
        ends += terminated.sum()
    assert ends > 64


def test_pixels_show_the_position():
    env = gymnasium.make("game_royalur.rl:RoyalUr-v0", render_mode="rgb_array", rules="masters")
    _, info = env.reset(seed=1)
    frames = {}
    for _ in range(30):
        frame = env.render()
        assert (frame.shape, frame.dtype) == ((272, 480, 3), np.uint8)
        frames[info["position"], info["roll"]] = frame.tobytes()
        *_, info = env.step(info["action_mask"].argmax())
    assert len(set(frames.values())) == len(frames)
    envs = UrVectorEnv(2, rules="masters", render_mode="rgb_array")
    envs.reset(seed=1)
    assert envs.render()[0].tobytes() == next(iter(frames.values()))


@pytest.mark.parametrize("rules", ["finkel", "masters", "pieces=1"])
def test_pettingzoo_accepts_the_two_agents(rules):
    pettingzoo.test.api_test(ur.rl.env(rules=rules), num_cycles=300)
    pettingzoo.test.seed_test(lambda: ur.rl.env(rules=rules))


@pytest.mark.parametrize("illegal_at", [None, 3])
def test_two_agents_play_the_game_of_self_play_and_each_gets_its_reward(illegal_at):
    both, alone, rewards = ur.rl.env(render_mode="ansi"), UrEnv(None), {}
    both.reset(seed=1)
    observation, info = alone.reset(seed=1)
    for step, agent in enumerate(both.agent_iter()):
        seen, rewards[agent], terminated, *_ = both.last()
        assert all(both.observe(each)["action_mask"].any() for each in both.agents)
        if terminated:
            both.step(None)
            continue
        assert agent == f"player_{info['side']}" and (seen["observation"] == observation).all()
        other = both.observe(f"player_{1 - info['side']}")["observation"]
        assert (other[:18] == observation[18:36]).all() and "to move" in both.render()
        action, actor = 16 if step == illegal_at else seen["action_mask"].argmax(), agent
        both.step(action)
        observation, reward, *_, info = alone.step(action)
    assert rewards[actor] == reward == (-1 if illegal_at else 1) and sum(rewards.values()) == 0
    with pytest.raises(ur.IllegalMove, match="call reset"):
        both.step(0)


def test_the_game_for_two_must_be_reset_first():
    for call in (ur.rl.env().last, ur.rl.env().agent_iter):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()
