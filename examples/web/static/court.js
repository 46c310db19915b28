// Draws the king, the queen and the jack, as markup of our own. Each is half a
// figure, from the top of the card to its middle at y = 70, and is drawn again upside
// down. The colours are in style.css, and change with the suit.

const FACE = `<path class="skin" d="M45 40h10v9H45z"/><path class="skin" d="M40.5 25v9c0 7 5 11 9.5 11s9.5-4 9.5-11v-9z"/>
  <path class="line" d="M43 29.5q2.5-1.5 5 0M52 29.5q2.5-1.5 5 0M50.5 31l-1.7 5h2.4"/>
  <circle class="ink" cx="45.7" cy="31.7" r="1"/><circle class="ink" cx="54.3" cy="31.7" r="1"/>`;

const ROBE = `<path class="robe" d="M14 70c0-14 10-21 27-24h18c17 3 27 10 27 24z"/>`;

export const COURTS = {
  K: `<path class="steel" d="M78.5 66V42l2.5-5 2.5 5v24z"/>
    ${ROBE}<path class="trim" d="M40 47h20l3 23H37z"/>
    <path class="paper" d="M41 46 30 49l5 21h8zM59 46l11 3-5 21h-8z"/>
    <path class="line" d="M35 53v2M38 59v2M38.5 66v2M65 53v2M62 59v2M61.5 66v2"/>
    <path class="gold" d="M50 57l4 6-4 6-4-6zM74 60h14v3H74zM79.5 63h3v7h-3z"/><path class="line gilt" d="M19 67q2-9 9-13M24 68q1-6 5-9"/>
    <path class="paper" d="M39 23c-4 6-2 11-5 16 2 6 8 5 9 2h14c1 3 7 4 9-2-3-5-1-10-5-16z"/>${FACE}
    <path class="paper" d="M40.5 34c0 9 4 15 9.5 20 5.5-5 9.5-11 9.5-20-2 4-4 6-5 6l-4.5 3-4.5-3c-1 0-3-2-5-6z"/>
    <path class="paper" d="M50 37c-3 0-5 1-7 4 3 0 5 0 7-2 2 2 4 2 7 2-2-3-4-4-7-4z"/>
    <path class="robe" d="M41 21c0-12 18-12 18 0z"/><path class="gold" d="M39 25 36 10l8 8 6-11 6 11 8-8-3 15z"/>
    <path class="robe" d="M39 21.5h22V25H39z"/><circle class="gold" cx="50" cy="6" r="2"/>`,

  Q: `<path class="hair" d="M40 21c-8 7-4 16-9 26 5 5 33 5 38 0-5-10-1-19-9-26z"/>
    ${ROBE}<path class="trim" d="M33 48h34l-7 22H40z"/><path class="skin" d="M42 46h16c-1 9-15 9-16 0z"/>
    <path class="gold" d="M42 46c1 9 15 9 16 0l5 1c-1 15-25 15-26 0z"/><circle class="paper" cx="50" cy="62" r="2.6"/>
    <path class="line gilt" d="M30 52l6 18M70 52l-6 18M77 57l4 12"/>${FACE}
    <path class="lips" d="M47 39.3q1.5-1.5 3-.5 1.5-1 3 .5-3 3-6 0z"/>
    <path class="hair" d="M39.5 33V23h21v10c-2-5-7-5-10.5-8-3.5 3-8.5 3-10.5 8z"/>
    <path class="gold" d="M40 23 38 13l6 5 1.5-8 4.5 7 4.5-7 1.5 8 6-5-2 10z"/>
    <g class="paper"><circle cx="38" cy="12" r="1.7"/><circle cx="45.5" cy="9" r="1.7"/><circle cx="54.5" cy="9" r="1.7"/><circle cx="62" cy="12" r="1.7"/></g>
    <path class="line" d="M23 67q-3-9-2-16"/><g class="gold"><circle cx="21" cy="43" r="3"/><circle cx="17" cy="46.5" r="3"/>
    <circle cx="25" cy="46.5" r="3"/><circle cx="18.5" cy="51" r="3"/><circle cx="23.5" cy="51" r="3"/></g>
    <circle class="lips" cx="21" cy="47.5" r="2.3"/><ellipse class="skin" cx="23" cy="65" rx="4" ry="3"/>`,

  J: `${ROBE}<path class="trim" d="M50 46h9l10 2.5V70H50zM31 48.5 23 53v17h8z"/><path class="gold" d="M62 47l7 2-27 21H31z"/>
    <path class="gold" d="M18 70V50h2.5v20z"/><path class="steel" d="M19.2 37l3.5 7-3.5 7-3.5-7z"/><ellipse class="skin" cx="19.5" cy="64" rx="4" ry="3"/>
    <path class="line gilt" d="M74 54v16M80 60v10"/>
    <path class="hair" d="M39 22c-3 6-2 12-4 17 1 5 7 5 8 1h14c1 4 7 4 8-1-2-5-1-11-4-17z"/>${FACE}
    <path class="line" d="M47 39.5q3 1.8 6 0"/><path class="paper" d="M43 44.5 39 49l8 4 3-5 3 5 8-4-4-4.5-7 3.5z"/>
    <path class="paper" d="M53 16c0-7 5-11 12-11 0 6-4 10-9 13z"/>
    <path class="robe" d="M39 23c-7-4-2-11 11-11s18 7 11 11z"/><path class="gold" d="M38.5 21.5h23v4h-23z"/>`,
};
