/** Each player's best and costliest decisions, worked out by the server when somebody asks. */

import { useRef, useState } from "preact/hooks";
import type { Seat } from "../../board/contract.ts";
import { api, faultOf } from "../../net/http.ts";
import type { Moves } from "../../net/moves.ts";
import type { Decision, SeatReview } from "../../net/protocol.ts";
import { Avatar } from "../../ui/avatar.tsx";
import { Button } from "../../ui/controls.tsx";
import { Icon } from "../../ui/icons.tsx";
import { announce } from "../../ui/voice.tsx";
import { say, t } from "../../ui/words.ts";

interface Props {
  record: Blob;
  game: string;
  moves: Moves;
  seats: Seat[];
  /** Shows the position before a decision, and points at a move. */
  onShow: (frame: number, move: string) => void;
}

export function Review(props: Props) {
  const [{ thinking, ahead, fault, found }, setState] = useState<{
    thinking?: true;
    ahead?: number;
    fault?: string;
    found?: SeatReview[];
  }>({});
  const title = useRef<HTMLHeadingElement>(null);

  async function ask() {
    title.current?.focus();
    setState({ thinking: true });
    announce(t("review.thinking"));
    try {
      const review = await api.review(props.record, (ahead) => setState({ thinking: true, ahead }));
      setState({ found: review.seats });
      announce(t("review.done"));
    } catch (error) {
      setState({ fault: faultOf(error) });
    }
  }

  return (
    <section class="review stack">
      <h3 ref={title} tabindex={-1}>
        {t("review.title")}
      </h3>
      <small>{t("review.note")}</small>
      <div class="stack">
        {fault && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        {thinking && (
          <p class="caution thinking">
            <Icon name="bot" />
            {ahead ? t("review.ahead", { count: ahead }) : t("review.thinking")}
          </p>
        )}
        {!thinking && !found && (
          <Button name="review" icon="bulb" label={t("review.ask")} onClick={ask} />
        )}
        {found?.map((review) => (
          <Reviewed key={review.seat} review={review} {...props} />
        ))}
      </div>
    </section>
  );
}

function Reviewed({ review, ...props }: Props & { review: SeatReview }) {
  const player = props.seats[review.seat];
  const decisions = t("review.decisions", { count: review.decisions });
  const mistakes = t("review.mistakes", { count: review.mistakes });
  return (
    <div class="reviewed">
      <h4>
        <Avatar {...player} />
        <span>
          <bdi>{player.name}</bdi>
          <small>{`${decisions} · ${mistakes}`}</small>
        </span>
      </h4>
      {[...review.best, ...review.costliest].map((decision) => (
        <Finding key={decision.index} decision={decision} {...props} />
      ))}
    </div>
  );
}

function Finding({ decision, game, moves, seats, onShow }: Props & { decision: Decision }) {
  const { index, seat, move, better, cost, gain } = decision;
  const good = decision.grade !== "mistake";
  const points = Math.max(1, Math.round(good ? gain : cost));
  function told(which: string) {
    const { key, values } = moves.get(which).wording;
    return say(
      { key, values: { ...values, seat } },
      seats.map(({ name }) => name),
      game,
    );
  }
  return (
    <button
      type="button"
      class={good ? "finding good" : "finding costly"}
      onClick={() => onShow(index, better ?? move)}
    >
      <Icon name={good ? "star" : "warning"} />
      <span>
        <b>{t(good ? "review.best" : "review.costly", { move: index + 1, points })}</b>
        {told(move)}
        {better && <small>{t("review.better", { move: told(better) })}</small>}
      </span>
    </button>
  );
}
