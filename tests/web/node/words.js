// The page's words for each of a list of updates.

import { job } from "./browser.js";

const { narrate } = await import("./js/narration.js");
const { hintText, promptText, questionText } = await import("./js/prompts.js");
const { cardText } = await import("./js/words.js");

function wordsFor({ update, uses, hints }) {
  const { view, events } = update;
  return {
    told: events.flatMap((event) => narrate(event, update, cardText)),
    prompt: view && promptText(update, view),
    questions: uses.map((answers) => questionText(answers, view)),
    hints: hints.map((hint) => hintText(hint, view)),
  };
}

// The page alone asks for a suit's sign as text and not as an emoji.
console.log(JSON.stringify(job.map(wordsFor)).replaceAll("\ufe0e", ""));
