export const range = (count: number) => [...Array(count).keys()];
