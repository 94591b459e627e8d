/**
 * What to tell the user about a text that is too long to keep, or "" if it fits.
 *
 * Fields use this in place of `maxlength`, which cuts pasted text without a word.
 * @param {string} text
 * @param {number} most
 */
export function lengthWarning(text, most) {
  const length = [...text].length; // As Python counts: an emoji is one character.
  if (length <= most) return "";
  const [has, limit] = [length, most].map((count) => count.toLocaleString("en"));
  return `This has ${has} characters, and the limit is ${limit}. It is not saved until you shorten it.`;
}
