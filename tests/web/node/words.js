// The page's words for each of a list of updates.

import { job } from "./browser.js";

const words = await import("./js/words.js");

function wordsFor({ update, uses, hints }) {
  const { view, events } = update;
  return {
    told: events.flatMap((event) => words.narrate(event, update, words.cardText)),
    prompt: view && words.promptText(update, view),
    questions: uses.map((answers) => words.questionText(answers, view)),
    hints: hints.map((hint) => words.hintText(hint, view)),
  };
}

// The page alone asks for a suit's sign as text and not as an emoji.
console.log(JSON.stringify(job.map(wordsFor)).replaceAll("\ufe0e", ""));
