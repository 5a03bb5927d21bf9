console.log((await import("../package.json")).version);

export {};
