// The least that boardgame.io needs for the same job: seats, one secret each, and a growing log.
// Usage: node server.js PORT memory|patches|files FOLDER

const { ActivePlayers, PlayerView } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const [port, mode, dir] = process.argv.slice(2);

const game = {
  name: "story",
  deltaState: mode === "patches",
  // Undo would keep a copy of the state for every move, which slows its file store threefold.
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  turn: { activePlayers: ActivePlayers.ALL },
  setup: ({ ctx }) => ({
    beads: 0,
    log: [],
    players: Object.fromEntries(ctx.playOrder.map((id) => [id, { card: `The secret of ${id}` }])),
  }),
  moves: {
    judge({ G, playerID }, beads) {
      G.beads += beads;
      G.log.push({ seat: playerID, text: `Judges the effort: ${beads} beads, ${G.beads} in all.` });
    },
    say({ G, playerID }, text) {
      G.log.push({ seat: playerID, text });
    },
  },
};

const db = mode === "files" ? new FlatFile({ dir }) : undefined;
const server = Server({ games: [game], origins: false, db });
// boardgame.io takes only a port, and would listen on every address.
const listen = server.app.listen;
server.app.listen = (number, ready) => listen.call(server.app, number, "127.0.0.1", ready);
server.run(Number(port));
