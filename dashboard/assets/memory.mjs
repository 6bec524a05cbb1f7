// What one tab knows, over reloads too.

export const recall = (name, otherwise) => JSON.parse(sessionStorage.getItem(name)) ?? otherwise;
export const remember = (name, value) => sessionStorage.setItem(name, JSON.stringify(value));
