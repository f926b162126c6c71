import type { Report, ReportedMessage } from "../../gen/corazones/account/v1/moderation_pb";
import { dateOf } from "../../i18n";
import { link } from "../../router";
import { Choice } from "../../ui/form";
import { Pending, usePages } from "../../ui/load";
import { useRemembered } from "../../ui/remember";
import { moderation } from "../client";
import { AccountState, UserLink } from "./account";
import { ActButton, UserActs } from "./acts";
import { useFresh } from "./fresh";
import { words } from "./words";

/** The open reports or the closed ones: all of them, or those about one user. */
export function Reports({ userId }: { userId?: string }) {
  const [closed, setClosed] = useRemembered("closedReports", false);
  const pages = useFresh(
    usePages(
      (pageToken) => moderation.listReports({ closed, userId, pageSize: 20, pageToken }),
      `${closed}`,
      "reports",
    ),
  );
  const reports = pages.value?.flatMap((page) => page.reports);
  return (
    <section class="column">
      <div class="title-row">
        <h2>{words().tabs.reports}</h2>
        <Choice
          legend={words().whichReports}
          quiet
          options={[
            [false, words().open],
            [true, words().closed],
          ]}
          value={closed}
          onChange={setClosed}
        />
      </div>
      <Pending of={pages} />
      {reports?.length === 0 && <p class="empty">{words().noReports}</p>}
      {reports?.map((report) => (
        <ReportCard key={report.id} report={report} />
      ))}
      {pages.more}
    </section>
  );
}

function ReportCard({ report }: { report: Report }) {
  const { id, account, reporter, text, tableId, createTime, closeTime } = report;
  return (
    <article class="panel">
      <div>
        <h3>
          <UserLink user={account?.user} />
        </h3>
        <small>
          {words().reportedBy} <UserLink user={reporter} /> · {dateOf(createTime)}
        </small>
        {closeTime && <small>{words().closedOn(dateOf(closeTime))}</small>}
      </div>
      {account && <AccountState account={account} />}
      <blockquote dir="auto">{text}</blockquote>
      <AttachedChat report={report} />
      <div class="actions">
        {account && <UserActs account={account} />}
        {tableId && <TableActs tableId={tableId} />}
        {!closeTime && <ActButton act="closeReport" id={id} />}
      </div>
    </article>
  );
}

export function TableActs({ tableId }: { tableId: string }) {
  return (
    <>
      <a class="button small" href={link("table", tableId)}>
        {words().seeTable}
      </a>
      <ActButton act="endTable" id={tableId} />
    </>
  );
}

function AttachedChat({ report: { chat, account, tableId } }: { report: Report }) {
  if (chat.length === 0) return <small>{words().noChat}</small>;
  const placeOf = (said: ReportedMessage) =>
    !said.tableId ? words().inRoom : said.tableId === tableId ? words().atThatTable : words().atTable;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
    <section class="attached" aria-label={words().attachedChat} tabIndex={0}>
      <ol>
        {chat.map((said, i) => {
          const { sender, text, sendTime } = said;
          const before = chat[i - 1];
          const reported = sender?.id === account?.user?.id;
          return (
            <li key={i}>
              {(before?.tableId !== said.tableId || before.roomId !== said.roomId) && (
                <small>
                  {placeOf(said)} · {dateOf(sendTime)}
                </small>
              )}
              <p data-reported={reported} title={dateOf(sendTime)}>
                {reported && <span class="sr-only">{words().reportedLine} </span>}
                <UserLink user={sender} /> <bdi>{text}</bdi>
              </p>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
