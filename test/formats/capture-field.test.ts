import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeCaptured } from "../../src/formats/capture-field.js";

/** As NumPy 2.4 saved [[1, 2], [3, −0.5]], gzipped. */
const SAVED = {
  f16: "H4sIAAAAAAACA5vsF+obEMnIUMZQrZ6SWpxcpG6loG6TZqSuo6Cell9UUpSYF59flJIKEndLzClOBYoXZyQWpAL5GkY6CkaaOgq1CmQDLgYbBgcGJ4YdAJt1TPyIAAAA",
  "big-endian f16":
    "H4sIAAAAAAACA5vsF+obEMnIUMZQrZ6SWpxcpG6loG6XZqSuo6Cell9UUpSYF59flJIKEndLzClOBYoXZyQWpAL5GkY6CkaaOgq1CmQDLhsGBwYnhh0MAD6kzDuIAAAA",
  "big-endian f32 in Fortran order":
    "H4sIAAAAAAACA5vsF+obEMnIUMZQrZ6SWpxcpG6loG6XZqKuo6Cell9UUpSYF59flJIKEg8pKk0FChdnJBakArkaRjoKRpo6CrUK5AMu+wYGBgcHIGZgYNgPxABf+fvtkAAAAA==",
  "f64 in version 2":
    "H4sIAAAAAAACA5vsF+obEMnEUMLAwFCtnpJanFykbqWgbpNmoa6joJ6WX1RSlJgXn1+UkgoSd0vMKU4FihdnJBakAvkaRjoKRpo6CrUKZAIuBjD4YA+hGRwgFAeUfrAfAO9GfWOgAAAA",
  "f64 in version 3":
    "H4sIAAAAAAACA5vsF+obEMnMUMLAwFCtnpJanFykbqWgbpdmoa6joJ6WX1RSlJgXn1+UkgoSd0vMKU4FihdnJBakAvkaRjoKRpo6CrUKZAIu+w8MYODAAKU5IPT+BxAaAJENALGgAAAA",
  "(1, N, N)":
    "H4sIAAAAAAACA5vsF+obEMnIUMZQrZ6SWpxcpG6loG6TZqKuo6Cell9UUpSYF59flJIKEndLzClOBYoXZyQWpAL5GoY6CkZApKmjUKtAHuBiYGiwZ2BgcAAiIGbYDwCNHlegkAAAAA==",
};
/** The same as lane 1 of 3, in Fortran order; as complex numbers; and its first row alone. */
const LANES =
  "H4sIAAAAAAACA5vsF+obEMnIUMZQrZ6SWpxcpG6loG6TZqKuo6Cell9UUpSYF59flJIKEg8pKk0FChdnJBakArkaRjoKQGSsqaNQq0Am4GJABQ1AZM/A4OAAZIPwfgh9AIgbQHg/ANqw1l+wAAAA";
const COMPLEX =
  "H4sIAAAAAAACA5vsF+obEMnIUMZQrZ6SWpxcpG6loG6TbGimrqOgnpZfVFKUmBefX5SSCpJwS8wpTgWKF2ckFqQC+RpGOgpGmjoKtQrkAi4GMPhgz4AKHFC5HGj8B/thLAC+MteWwAAAAA==";
const ROW =
  "H4sIAAAAAAACA5vsF+obEMnIUMZQrZ6SWpxcpG6loG6TZqGuo6Cell9UUpSYF59flJIKEndLzClOBYoXZyQWpAL5GkY6mjoKtQoUAC4GMPhgD6EZHABkW6q/kAAAAA==";

const FIELD = [1, 2, 3, -0.5];
const bytes = (text) => gunzipSync(Buffer.from(text, "base64"));

test.each(Object.keys(SAVED))("a .npy file is read: %s", (name) => {
  expect([...decodeCaptured(bytes(SAVED[name]), {})]).toEqual(FIELD);
});

test("a lane is chosen, and rows are flipped", () => {
  expect([...decodeCaptured(bytes(LANES), { lane: 1, flipRows: true })]).toEqual([3, -0.5, 1, 2]);
});

test.each([
  [bytes(LANES), {}, /has 3 lanes: say which/],
  [bytes(LANES), { lane: 3 }, /no lane 3/],
  [bytes(COMPLEX), {}, /real floats .* got "c16"/],
  [bytes(ROW), {}, /shape \(N, N\).* got \(2\)/],
  [bytes(SAVED.f16).subarray(0, 135), {}, /is short: it has 135 of its 136 bytes/],
  [bytes(SAVED.f16).subarray(0, 40), {}, /not a sound .npy file/],
  [new Uint8Array(0), {}, /not a sound .npy file .* declare layout.type/],
])("a file that holds no field is refused: %#", (file, layout, message) => {
  expect(() => decodeCaptured(file, layout)).toThrow(message);
});

test("a raw dump is read by its layout, with or without the last row's padding", () => {
  const raw = new Uint8Array(Float32Array.of(9, 0, 1, 0, 2, 9, 0, 3, 0, -0.5, 9).buffer);
  const layout = { type: "f32", lanes: 2, lane: 1, rowPitch: 20, offset: 4 };
  expect([...decodeCaptured(raw, layout, 2)]).toEqual(FIELD);
  expect([...decodeCaptured(raw.subarray(0, 40), layout, 2)]).toEqual(FIELD);
  expect(() => decodeCaptured(raw.subarray(0, 39), layout, 2)).toThrow(/is short/);
  expect(() => decodeCaptured(raw, { type: "f32" }, 2)).toThrow(/is too long/);
  expect(() => decodeCaptured(raw, { ...layout, rowPitch: 8 }, 2)).toThrow(/over its rowPitch/);
});
