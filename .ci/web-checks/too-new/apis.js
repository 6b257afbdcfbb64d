AbortSignal.timeout(1);
[1].at(-1);
Object.hasOwn({}, "a");
structuredClone({});
document.createElement("dialog").showModal();
document.querySelector("a")?.checkVisibility();
crypto.randomUUID();
h("dialog.sheet");
document.body.animate({ translate: "1px" });
