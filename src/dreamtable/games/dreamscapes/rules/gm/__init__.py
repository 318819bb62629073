"""What only the GM can do."""

from dreamtable.games.dreamscapes.rules.gm import agents, desk, foes, story

HANDLERS = agents.HANDLERS | desk.HANDLERS | foes.HANDLERS | story.HANDLERS
