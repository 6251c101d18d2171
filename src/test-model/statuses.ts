/** The HTTP statuses that tests often name, in lower case and without separators. */
const STATUSES: Record<string, number | undefined> = {
  ok: 200,
  created: 201,
  accepted: 202,
  nocontent: 204,
  movedpermanently: 301,
  found: 302,
  seeother: 303,
  notmodified: 304,
  temporaryredirect: 307,
  badrequest: 400,
  unauthorized: 401,
  forbidden: 403,
  notfound: 404,
  methodnotallowed: 405,
  conflict: 409,
  gone: 410,
  unsupportedmediatype: 415,
  unprocessableentity: 422,
  unprocessablecontent: 422,
  toomanyrequests: 429,
  internalservererror: 500,
  notimplemented: 501,
  badgateway: 502,
  serviceunavailable: 503,
};

export function statusNamed(name: string): number | undefined {
  const key = name.toLowerCase().replaceAll("_", "");
  return Object.hasOwn(STATUSES, key) ? STATUSES[key] : undefined;
}

/** The code that `HTTPStatus.OK`, `http.StatusOK` or `status.HTTP_200_OK` stands for. */
export function statusConstant(owner: string, name: string): number | undefined {
  if (name.startsWith("HTTP_")) return Number(/^HTTP_(\d{3})_/.exec(name)?.[1]) || undefined;
  if (owner === "http") return name.startsWith("Status") ? statusNamed(name.slice(6)) : undefined;
  return /^(?:HTTPStatus|HttpStatus|StatusCodes?)$/.test(owner) ? statusNamed(name) : undefined;
}
