export const inWords = (name: string) => name.replaceAll("_", " ");
export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const imageOf = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
