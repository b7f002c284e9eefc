"""Pickles name this module, so the class stays here."""

from .. import networks


class Network(networks.Network):
    """A network file, as the engine evaluates it. This needs no PyTorch; see `game_royalur.networks`."""
