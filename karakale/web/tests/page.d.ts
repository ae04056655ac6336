// What the tests find in a page, or put there.

declare var karakale: import("../page/karakale.js").Program;
/** The loudest sample that the page has played. */
declare var loudest: number;
/** Those of the pretend gamepad that are down. */
declare var padButtons: number[];
