"""Tiny networks on small games. These need PyTorch."""

import dataclasses
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
import torch

import game_royalur as ur
from game_royalur.networks import Architecture
from game_royalur.training import Network, Recipe, _model, train
from game_royalur.training.__main__ import main
from game_royalur.training._batch import Batch
from game_royalur.training._examples import Games
from game_royalur.training._learner import Learner

SMALL = Recipe(rules="pieces=2", steps=200, batch=512, rate=0.006)


@pytest.mark.filterwarnings("error:.*render_mode")
def test_the_documented_route_to_maskable_ppo(capsys):
    page = (Path(__file__).parents[3] / "docs/agents.md").read_text()
    (code,) = re.findall(r"(?s)```python\n(from sb3_contrib.*?)```", page)
    names = {}
    exec(code.replace("200_000", "2048"), names)
    assert capsys.readouterr().out.startswith("ppo scored")
    assert names["envs"].get_images()[0].shape == (272, 480, 3) and names["model"].num_timesteps == 2048


def test_the_documented_command_learns_a_small_game(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[3] / "docs/network.md").read_text()
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(re.search(r"(?m)^python -m game_royalur.training (.*three.urnet)$", page)[1])) == 0
    assert "three.urnet: step 1000 of 1000" in capsys.readouterr().out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["three.urnet", "three.urnet.csv"]
    curve = np.genfromtxt("three.urnet.csv", delimiter=",", names=True)
    assert curve["regret"][-1] < curve["regret"][0] / 20 and curve["error"][-1] < 0.2
    score = ur.match("network:1,file=three.urnet", "perfect", games=2000, seed=1, rules="pieces=3", adjust=True)
    assert 0.498 < score.adjusted_win_rate <= 0.5


@pytest.mark.parametrize("rules", ["pieces=4", "blitz pieces=2"])
def test_the_engine_agrees_with_pytorch(rules):
    recipe = dataclasses.replace(SMALL, rules=rules)
    games, learner = Games(recipe, progress=False), Learner(recipe)
    lesson = games.lesson(0, 100 * 512)
    for start in range(0, 100 * 512, 512):
        learner.step(lesson.take(slice(start, start + 512)))
    test = games.test.take(slice(5000))
    floats = torch.sigmoid(learner.model(Batch(test, Architecture(rules)))).detach().numpy()
    integers = Network.from_weights(learner.model.weights(), rules).values(test.positions)
    assert floats.std() > 0.1
    assert np.abs(floats - integers).max() < 0.004 and np.abs(floats - integers).mean() < 0.0005


def test_the_fast_gradients_are_autograds(monkeypatch):
    model = Learner(SMALL).model
    batch = Batch(Games(SMALL, progress=False).lesson(0, 700), Architecture(SMALL.rules))

    def gradients():
        return torch.autograd.grad((model(batch) * batch.worth).sum(), list(model.parameters()))

    fast = gradients()
    monkeypatch.setattr(_model, "_activate", lambda sums: sums.clamp(0, 1) ** 2)
    monkeypatch.setattr(
        _model, "_sum_of_rows", lambda table, at: table[at.rows].sum(1).unflatten(0, (-1, _model.BLOCK))
    )
    for found, plain in zip(fast, gradients(), strict=True):
        assert plain.abs().max() > 0 and (found - plain).abs().max() < 1e-3 * plain.abs().max()


def test_a_broken_run_ends_like_an_unbroken_one(tmp_path):
    recipe, broken = dataclasses.replace(SMALL, steps=20), tmp_path / "broken"
    train(recipe, tmp_path / "whole", progress=False)

    def interrupt(done, total):
        if done == 11:
            raise KeyboardInterrupt

    # Before the rate begins to fall, the number of steps may still change.
    assert train(SMALL, broken, stop_after=0, progress=False)[-1].step == 1
    with pytest.raises(KeyboardInterrupt):
        train(recipe, broken, progress=interrupt)
    with pytest.raises(ur.InvalidArgument, match="from a run with steps '20', not '200'"):
        train(SMALL, broken)
    heard = []
    train(recipe, broken, progress=lambda done, total: heard.append(done))
    assert heard == list(range(12, 21))
    assert broken.read_bytes() == (tmp_path / "whole").read_bytes()


def assert_imitates_expectimax(path, within):
    network = Network(path)
    positions, rolls = ur.batch.sample(500, seed=2, rules="pieces=2")
    truth = ur.batch.analyse("expectimax:3", positions, rolls).values
    found = ur.batch.analyse(f"network:1,file={path}", positions, rolls).values
    steps = ur.batch.steps(positions).astype(float) @ [*range(15), 16, 0, 0]
    assert network.win == 32
    assert np.nanmean(np.abs(found - (steps[:, :1] - steps[:, 1:]) - truth)) < within


def test_expectimax_labels_give_its_values(tmp_path):
    train(dataclasses.replace(SMALL, labels="expectimax:3"), tmp_path / "network", progress=False)
    assert_imitates_expectimax(tmp_path / "network", within=0.3)


def test_a_dataset_of_utilities_gives_them_too(tmp_path):
    rows = ur.dataset(games=2000, seed=1, rules="pieces=2", player="expectimax:3", forced=True)
    rows.sample(frac=1.5, replace=True, random_state=1).to_csv(tmp_path / "rows.csv", index=False)
    train(dataclasses.replace(SMALL, dataset=tmp_path / "rows.csv"), tmp_path / "network", progress=False)
    assert_imitates_expectimax(tmp_path / "network", within=0.4)


def test_a_run_does_not_go_on_from_a_dataset_that_has_changed(tmp_path):
    recipe = dataclasses.replace(SMALL, dataset=tmp_path / "rows.csv")
    ur.dataset(games=100, seed=1, rules="pieces=2", player="expectimax:2").to_csv(recipe.dataset)
    for step in (1, 2):
        assert train(recipe, tmp_path / "network", stop_after=0, progress=False)[-1].step == step
    ur.dataset(games=100, seed=1, rules="pieces=2", player="expectimax:3").to_csv(recipe.dataset)
    with pytest.raises(ur.InvalidArgument, match=r"rows\.csv has changed since"):
        train(recipe, tmp_path / "network", progress=False)


def test_a_dataset_of_win_chances_gives_win_chances(tmp_path):
    path, out = tmp_path / "rows.parquet", tmp_path / "network"
    recipe = dataclasses.replace(SMALL, dataset=path)
    ur.dataset(games=1000, seed=1, rules="pieces=2", player="perfect").to_parquet(path)
    assert train(recipe, out, progress=False)[-1].error < 1.5
    assert Network(out).win is None
    ur.dataset(games=100, seed=1, rules="pieces=2", player="level:2").to_parquet(path)
    with pytest.raises(ur.BadFile, match="win chance or an expectimax utility"):
        train(recipe, tmp_path / "another")
    ur.dataset(games=100, seed=1, rules="pieces=2", player="medium").to_parquet(path)
    with pytest.raises(ur.BadFile, match="win chance or an expectimax utility"):
        train(recipe, tmp_path / "another")
    ur.dataset(games=100, seed=1, rules="pieces=2", player="level:2").to_csv(tmp_path / "levels.csv")
    with pytest.raises(ur.BadFile, match=r"levels\.csv does not hold win chances"):
        train(dataclasses.replace(SMALL, dataset=tmp_path / "levels.csv"), tmp_path / "another")


@pytest.mark.parametrize("name", ["rows", "rows.csv"])
def test_a_new_run_replaces_no_file(name, tmp_path):
    (tmp_path / name).write_text("a dataset, or a finished network")
    with pytest.raises(ur.InvalidArgument, match=f"{name} exists"):
        train(SMALL, tmp_path / "rows")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["a dataset, or a finished network"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--rules chess", "no rule set"),
        ("--labels level:4", "labels are"),
        ("--labels expectimax:99", "depth"),
        ("--labels perfect,file=none", "none"),
        ("--dataset none.csv", "none.csv"),
        ("--dataset damaged.checkpoint", "column"),
        ("--steps 0", "steps"),
        ("--out none/network", "cannot write"),
        ("--out damaged", "not a checkpoint"),
    ],
)
def test_bad_input_exits_2_with_its_cause(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("damaged.checkpoint").write_text("not one")
    assert main(["--rules", "pieces=1", "--out", "network", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and [path.name for path in tmp_path.iterdir()] == ["damaged.checkpoint"]
