/** Calls to the REST API from a page, with the login and CSRF token that the page has. */

/** A refusal, with a message fit to show. The status is 0 when the server could not be reached. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {any} [body] the answer's JSON, if it had any
   */
  constructor(message, status, body = null) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

/**
 * Resolves to the answer's JSON, or null if there is none. Rejects with an ApiError.
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body] FormData goes as multipart, anything else as JSON
 * @param {RequestInit} [options] for `fetch`, such as `keepalive` or `signal`
 * @returns {Promise<any>}
 */
export async function request(method, url, body, options = {}) {
  const headers = new Headers({ Accept: "application/json", "X-CSRFToken": csrfToken() });
  const asJson = body !== undefined && !(body instanceof FormData);
  if (asJson) headers.set("Content-Type", "application/json");
  let response, answer;
  try {
    const sent = asJson ? JSON.stringify(body) : body;
    response = await fetch(url, { method, headers, body: sent, mode: "same-origin", ...options });
    answer = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
  } catch {
    throw new ApiError("The server cannot be reached. Try again in a moment.", 0);
  }
  if (!response.ok) throw new ApiError(explain(response.status, answer), response.status, answer);
  return answer;
}

/** Read afresh each time, because logging in again in another tab changes it. */
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/**
 * @param {number} status
 * @param {unknown} answer
 */
function explain(status, answer) {
  if (status === 401) return "You are logged out. Log in again in another tab, then try again here.";
  if (status === 413) return "This is more than the server accepts at once.";
  return messages(answer).join("\n") || `The server could not do this (error ${status}).`;
}

/**
 * Flattens {"detail": "…"} and {"field": ["…"]} into lines.
 * @param {unknown} errors
 * @returns {string[]}
 */
function messages(errors) {
  if (typeof errors === "string") return [errors];
  if (errors === null || typeof errors !== "object") return [];
  if ("detail" in errors) return messages(errors.detail);
  return Object.entries(errors).flatMap(([key, inner]) => {
    const isField = key !== "non_field_errors" && !/^\d+$/.test(key);
    const label = isField ? `${key.charAt(0).toUpperCase()}${key.slice(1).replaceAll("_", " ")}: ` : "";
    return messages(inner).map((message) => label + message);
  });
}
