// The page's words for each step and mistake of a review.

import { job } from "./browser.js";

const { mistakeLines, placeText, tellStep, verdictText } = await import("./js/review/wording.js");
const { replay, news } = job;

const words = {
  steps: replay.steps.map((_step, at) => [placeText(replay, at), tellStep(replay, at)]),
  verdicts: news.map(verdictText),
  mistakes: news.at(-1).mistakes.map(mistakeLines),
};
console.log(JSON.stringify(words).replaceAll("\ufe0e", ""));
