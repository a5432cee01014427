"""What must hold of any game, secrecy aside."""

import json
import re
from collections import Counter

from kartentisch.core.errors import BadRecord
from kartentisch.core.game import MOVE_LIMIT, Game
from kartentisch.core.narration import Phrase
from kartentisch.core.spec import Spec
from kartentisch.games import loading
from kartentisch.games.registry import spec_of
from kartentisch.locales.words import Words
from kartentisch.tabletop.rules import LANGUAGES
from kartentisch.tabletop.spec import PlainSpec
from kartentisch.tabletop.state import Tabletop
from kartentisch.tabletop.view import PlainView
from kartentisch.testing.cases import Case, GameFault

_OUTSIDE = (
    "keep all that changes in the table's places and facts, change it only in deal and play,"
    " and take chance from table.shuffle alone"
)


def census(game: Game) -> Counter[str]:
    state = game.unchecked.state
    return Counter(state.named(state.census()))


def conservation(case: Case) -> None:
    """No card comes or goes, and somebody can always move."""
    spec = spec_of(case.name)
    rounds: dict[int, Counter[str]] = {}
    deck = Counter(case.deal().record()["shuffles"][0])
    for game in case.walk():
        # A built-in game may leave some of its deck out of a round.
        cards = census(game)
        wanted = deck if isinstance(spec, PlainSpec) else cards & deck
        dealt = rounds.setdefault(game.unchecked.state.round, wanted)
        if cards != dealt:
            changes = {"lost": dealt - cards, "doubled": cards - dealt}
            told = [f"{how}: {' '.join(it.elements())}" for how, it in changes.items() if it]
            advice = "move cards with table.move and table.draw, and leave table.cards(…) as it is"
            case.fail("conservation", f"cards are {'; '.join(told)}", advice)
        for seat in range(case.players):
            moves = game.legal_moves(seat)
            if bool(moves) != (seat in game.to_move) or bool(game.to_move) == game.is_over:
                case.fail("moves", f"seat {seat} is stuck", "offer a pass, or finish the game")
            if len(set(moves)) < len(moves):
                case.fail("moves", "a legal move is listed twice", "give one for all equal cards")


def ending(case: Case) -> None:
    spec = spec_of(case.name)
    *_, game = case.walk(MOVE_LIMIT, care=0.8, level="medium")
    if not game.is_over:
        advice = "call table.finish wherever play can go no further, as when all keep passing"
        advice += "; and see that your bot, if there is one, gets on with the game"
        case.fail("ending", f"the game is not over after {MOVE_LIMIT} moves", advice)
    goal = int(game.options[spec.difficulty]) if spec.difficulty else None
    low, high = spec.score_range
    if not all(type(score) is int and low <= score <= high for score in game.scores):
        case.fail("ending", f"the scores are {game.scores}", f"give whole ones, {low} to {high}")
    if game.winners != spec.scoring.winners(list(game.scores), goal):
        case.fail("ending", "the winners do not follow from the scores", "leave them to finish")


def replay(case: Case) -> None:
    """Also after a search has played on in copies."""
    for game in case.walk():
        if not game.is_over:
            game.copy().play(game.legal_moves(game.to_move[0])[-1], game.to_move[0])
    try:
        again = loading.replay(json.loads(json.dumps(game.record())))
    except BadRecord as error:
        case.fail("replay", f"its record is refused at {error}", _OUTSIDE)
    for seat in case.viewers:
        if (again.view(seat), again.events(seat)) != (game.view(seat), game.events(seat)):
            case.fail("replay", "its record gives another game", _OUTSIDE)


def imagining(case: Case, every: int = 7) -> None:
    """Bots think in games that are dealt to fit a view."""
    for step, game in enumerate(case.walk()):
        for seat in case.viewers if step % every == 0 or game.is_over else ():
            view = game.view(seat)
            imagined = loading.imagine(view, seed=step)
            if imagined.view(seat) != view or imagined.view(None) != game.view(None):
                advice = "let a seat's legal moves depend only on what it sees, and on the facts"
                case.fail("secrecy", f"hidden cards change the view of seat {seat}", advice)
            if census(imagined).total() != census(game).total():
                case.fail("conservation", "an imagined game has other cards", "deal them all")


def words(case: Case) -> None:
    """Every sentence that a package's game calls for can be said, and its facts are as declared."""
    spec = spec_of(case.name)
    if not isinstance(spec, PlainSpec):
        return
    phrases, facts = [], spec.box.rules.facts
    for game in case.walk():
        view = game.view(None)
        assert isinstance(view, PlainView)
        for name, value in view.facts.items():
            if value not in facts.get(name, ()):
                advice = "list that among its values" if name in facts else "declare it in facts"
                case.fail("facts", f"the fact {name} is {value!r}", advice)
            if value and f"fact.{name}" in spec.worded:
                phrases.append(Phrase(f"fact.{name}", {"value": value, "count": value}))
        for move in game.legal_moves():
            phrases.append(Phrase(f"button.{move.verb}", spec.wording(move).values))
    phrases += filter(None, map(spec.narrate, game.events(None)))
    for language in LANGUAGES:
        said = Words(case.name, language, game.options)
        for phrase in phrases:
            try:
                said.fill(phrase.key, {"name": "A", **phrase.values})
            except KeyError as error:
                blanks = ", ".join("name" if it == "seat" else it for it in phrase.values)
                finding = f"the sentence {phrase.key} cannot be said without {error}"
                case.fail("words", finding, f"add those words, or use only the blanks {blanks}")


def keys(spec: Spec) -> None:
    """A misspelt key would leave a package with plain words, and nobody the wiser."""
    if not isinstance(spec, PlainSpec):
        return
    rules, verbs = spec.box.rules, {move.verb for move in spec.notation.moves}
    named = {"move": verbs, "button": verbs, "place": rules.places, "fact": rules.facts}
    named |= {"card": rules.deck, "option": [option.name for option in rules.options]}
    for key in (key for each in rules.words.values() for key in each):
        kind, name, *_ = *re.split("[.@]", key), ""
        if kind in named and name not in named[kind]:
            known = ", ".join(sorted(named[kind])[:12])
            raise GameFault(
                f"words: {key} is never used. After {kind}. comes one of {known}.", "words"
            )


def purity(case: Case) -> None:
    """Asking for the legal moves changes nothing."""
    for game in case.walk():
        state = game.unchecked.state
        if isinstance(state, Tabletop) and not state.over:
            asked = state.copy()
            asked.box.legal_moves(asked)
            if (asked.heaps, asked.facts, asked.turn) != (state.heaps, state.facts, state.turn):
                case.fail("moves", "legal_moves changes the table", "do that in play")


def lesson(spec: Spec) -> None:
    if not (script := spec.lesson):
        return
    game = Case(spec.name, script.players, script.options, 0).deal(shuffles=script.shuffles)
    for seat, move in script.moves:
        game.play(move, seat)
    if 0 not in game.winners:
        raise GameFault("lesson: its moves must make a whole game, which seat 0 wins.", "lesson")
    said = Words(spec.name, "en")
    for step in (*range(len(script.moves)), "end"):
        if f"lesson.{step}" not in said:
            raise GameFault(f"lesson: the words have no lesson.{step}.", "lesson")
