export const behind = /(?<=a)b/;
