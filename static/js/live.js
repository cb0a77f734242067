/** A part of a page that refreshes itself must not be replaced by the login page when the login expires. */

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, pathInfo } = /** @type {CustomEvent} */ (event).detail;
  if (new URL(xhr.responseURL).pathname !== new URL(pathInfo.finalRequestPath, location.href).pathname) {
    event.preventDefault();
    location.reload();
  }
});
