// Importing this confines fetch to loopback. The libraries' default endpoints are public ones.
const { fetch } = globalThis;
globalThis.fetch = (resource, options) => {
  const { hostname } = new URL(resource.url ?? resource);
  if (hostname !== "127.0.0.1") {
    throw new Error(`only loopback may be reached, not ${hostname}`);
  }
  return fetch(resource, { ...options, redirect: "error" });
};
