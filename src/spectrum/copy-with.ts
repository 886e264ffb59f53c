/**
 * `{ ...original, ...changes }`, for the objects that the longest loops read. V8 compiles a loop for
 * the hidden classes that it has met, and compiles it again for each new one. A spread makes new
 * ones at every place in the code, which slows a sea's first changes of wind. Here,
 * all copies with the same keys share one.
 */
export function copyWith<T extends object>(original: T, changes?: Partial<T>): T {
  return Object.assign({}, original, changes);
}
