// A small card game for boardgame.io: lay one of four hidden cards, and draw.
// Takes a port, and a folder if it is to store its matches.
process.env.NODE_ENV = "production";
const { FlatFile, Server } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);

const cards = {
  name: "cards",
  setup({ random }) {
    const deck = random.Shuffle(Array.from({ length: 56 }, (_, card) => card));
    return { hands: [0, 1, 2, 3].map(() => deck.splice(0, 4)), pile: [deck.pop()], deck };
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    lay({ G, playerID, random }, place) {
      if (!G.deck.length) G.deck = random.Shuffle(G.pile.splice(0));
      G.pile.push(G.hands[playerID][place]);
      G.hands[playerID][place] = G.deck.pop();
    },
  },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    top: G.pile.at(-1),
    deck: G.deck.length,
  }),
};

Server({ games: [cards], origins: [], db: dir && new FlatFile({ dir }) }).run({
  port: { host: "127.0.0.1", port: Number(port) },
});
