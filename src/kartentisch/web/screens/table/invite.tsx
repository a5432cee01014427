/** The invitation. */

import { useRef } from "preact/hooks";
import { Button, Caution } from "../../ui/controls.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { Icon } from "../../ui/icons.tsx";
import { notice } from "../../ui/voice.tsx";
import { t } from "../../ui/words.ts";
import type { AtTable, Table } from "./table.ts";

const CHECKS = ["wifi", "guest", "firewall", "vpn"];

/** Its address changes with the invitation's, or the browser would keep the old picture. */
export function QrCode({ table: { ticket, invitation } }: AtTable) {
  const src =
    invitation && `api/tables/${ticket.code}/qr.svg?${encodeURIComponent(invitation.link)}`;
  return <img class="qr" src={src} alt={t("invite.qr")} />;
}

export function Invitation({ table }: AtTable) {
  const { code, tv } = table.ticket;
  const where = table.invitation;
  const site = where?.link.replace(/^http:\/\/|\/?#.*/g, "");
  return (
    <>
      <div class="ways">
        <QrCode table={table} />
        <p>
          {t("invite.scan")}
          <b class="code" translate={false}>
            {code.slice(0, 3)}
            <span>{code.slice(3)}</span>
          </b>
          {site && <small>{t("invite.site", { site })}</small>}
        </p>
      </div>
      {where && !tv && <Copyable name="invitation" label={t("invite.link")} link={where.link} />}
      {where && table.state.table.locked && <Caution icon="lock">{t("invite.locked")}</Caution>}
      {where && where.reach !== "anywhere" && (
        <p class="caution" data-reach={where.reach}>
          <Icon name={where.reach === "home" ? "home" : "warning"} />
          {t(`invite.reach.${where.reach}`)}
        </p>
      )}
      {where?.reach === "home" && (
        <details>
          <summary data-key="trouble">{t("invite.trouble")}</summary>
          <ul>
            {CHECKS.map((check) => (
              <li key={check}>{t(`invite.trouble.${check}`)}</li>
            ))}
            {where.other_links.map((link) => (
              <li key={link}>{t("invite.trouble.other", { link })}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

export const openInvitation = (table: Table) =>
  openDialog({
    kind: "invite",
    title: () => t("invite.title"),
    body: () => <Invitation table={table} />,
  });

interface CopyableProps {
  name: string;
  label: string;
  link: string;
  /** It has words around the link. */
  isText?: boolean;
}

export function Copyable({ name, label, link, isText }: CopyableProps) {
  const field = useRef<HTMLInputElement>(null);
  const select = () => field.current?.select();
  const share = () => navigator.share(isText ? { text: link } : { url: link }).catch(() => {});
  function copy() {
    select();
    // The newer clipboard interface does not exist on plain HTTP.
    notice(t(document.execCommand("copy") ? "invite.copied" : "invite.copy_yourself"));
  }
  return (
    <div class="ask">
      <input
        ref={field}
        class="link"
        readonly
        value={link}
        aria-label={label}
        data-key={name}
        onFocus={select}
      />
      <Button name={`copy-${name}`} icon="copy" label={t("invite.copy")} onClick={copy} />
      {"share" in navigator && (
        <Button name={`share-${name}`} icon="upload" label={t("invite.share")} onClick={share} />
      )}
    </div>
  );
}
