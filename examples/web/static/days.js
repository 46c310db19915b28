// The calendar of the days that were won. Go says which deal is a day's, and keeps those days: see table/days.go.

import { dayOfDeal, stats } from "./engine.js";
import { $, element, plural, showDialog } from "./page.js";

// A day is written 2026-03-01, and is the player's own, not Greenwich's.
const dayOfDate = date => new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
const noonOf = day => new Date(day + "T12:00");
const dayBefore = day => dayOfDate(new Date(noonOf(day) - 86_400_000));

export const today = () => dayOfDate(new Date());

const hasCome = day => !isNaN(noonOf(day)) && dayOfDate(noonOf(day)) === day && day <= today();

// dayOf returns the day whose deal a link names, if any.
export function dayOf(link) {
  const day = dayOfDeal(link);
  return hasCome(day) ? day : undefined;
}

export const dayText = (day, more) => noonOf(day).toLocaleDateString("en-GB", { day: "numeric", month: "long", ...more });

// daysWon returns the days that were won, by any rules.
export const daysWon = () => new Set(stats("Days").filter(hasCome));

// streakText counts the days in a row. Today may still be won, so it breaks no streak.
export function streakText(won = daysWon()) {
  let streak = 0;
  for (let day = won.has(today()) ? today() : dayBefore(today()); won.has(day); day = dayBefore(day)) streak++;
  return `Streak: ${plural(streak, "day")}.`;
}

// showCalendar shows a month, some months back. A tap on a day gives it to play.
export function showCalendar(play, back = 0) {
  const won = daysWon(), now = new Date(), first = new Date(now.getFullYear(), now.getMonth() - back, 1, 12);
  const cells = Array.from({ length: new Date(first.getFullYear(), first.getMonth() + 1, 0).getDate() }, (_, i) => {
    const day = dayOfDate(new Date(first.getFullYear(), first.getMonth(), i + 1, 12));
    const cell = element("button", { disabled: day > today(), className: won.has(day) ? "won" : "", onclick: () => play(day) }, i + 1);
    cell.ariaLabel = dayText(day) + (won.has(day) ? ", won" : "");
    cell.dataset.day = day;
    if (day === today()) cell.ariaCurrent = "date";
    return cell;
  });
  cells[0].style.gridColumn = first.getDay() || 7;
  $("days").replaceChildren(...cells);
  $("month").textContent = first.toLocaleDateString("en-GB", { month: "long", year: "numeric" });
  $("month-before").onclick = () => showCalendar(play, back + 1);
  $("month-after").onclick = () => back > 0 && showCalendar(play, back - 1);
  $("month-after").ariaDisabled = back === 0;
  $("streak").textContent = `${streakText(won)} ${plural(won.size, "day")} won in all.`;
  if (!$("days-dialog").open) showDialog("days-dialog");
}
