/** The state's parts. player/workspace/describe/state.py builds them. */

/**
 * player/workspace/describe/fields.py
 * @typedef {object} Field
 * @property {string} name
 * @property {"menu" | "number" | "slider" | "switch" | "buttons" | "pills" | "button" | "caption"} kind
 * @property {string} label
 * @property {string} help
 * @property {any} value
 * @property {boolean} locked
 * @property {string} placeholder Stands in for the value.
 * @property {string} [badge] In the bar: another setting that acts on this one.
 * @property {[any, string, string?, string?][]} options Each one's value, label, help and picture.
 */

/**
 * @typedef {object} Table The file on show, or one that could not be used.
 * @property {string} name
 * @property {string} error
 * @property {boolean} inUse Whether the data on show is from it.
 * @property {string} use How many of its rows and columns are in use.
 * @property {string} shift How the dropped rows change the classes, if they do.
 * @property {Field[]} answers To the question of which column is the label, while that is open.
 * @property {{words: string, fields: Field[]}[]} oddCells
 * @property {string[]} warnings
 * @property {string} summary
 * @property {string[]} notes
 * @property {Field[]} columns The label, x and y.
 * @property {Field[]} remedies
 * @property {Field[]} details
 */

/**
 * Its title, task and question are HTML, as are the outcome and the second part of each choice.
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} title
 * @property {string} task
 * @property {string} question
 * @property {[string, string][]} choices None, for an open question.
 * @property {string} answer
 * @property {number} mostAnswer
 * @property {{right: boolean | null, choice: string, explanation: string} | null} outcome
 * @property {boolean} homework Whether it has no explanation, and gives no verdict on a choice.
 * @property {string[]} warnings About its table, while that is on show.
 * @property {string} spoiler What its explanation gives away, in words.
 * @property {{met: boolean, words: string, canReopen: boolean} | null} goal
 * @property {boolean} canGoOn
 * @property {string | null} previous
 * @property {string | null} next
 */

/**
 * @typedef {object} Lessons
 * @property {Lesson} shown
 * @property {{picture: string, done: boolean, begun: boolean} | null} start The card of Start here.
 * @property {{name: string, title: string, part: string, picture: string, done: boolean, begun: boolean, here: boolean}[]} cards
 * @property {string[]} faults
 * @property {string} summary
 * @property {string} assignment
 * @property {string} student
 * @property {string} studentId
 * @property {boolean} asksFirst Whether the name and ID come before the lesson.
 * @property {boolean} isSetWork Whether all of the lessons are a teacher's own.
 * @property {string} idWarning
 * @property {number} mostName
 */

/**
 * @typedef {object} Lectures
 * @property {{name: string, owner: string, title: string, pictures: string[], stops: string[], reached: number}[]} cards
 * @property {string} title Of the one being edited.
 * @property {{title: string, note: string, answer: string, steps: number[], words_only: boolean, preview: {note: string, answer: string}, picture: string, stepped: string}[]} stops
 * @property {string[]} removed The titles of the stops that can be put back.
 * @property {{title: number, note: number}} most
 */

/** @typedef {{caption: string, rows: string[][]}} TextTable Its first row is the heading. */
/** @typedef {{title: string, note: string, answer: string, wordsOnly: boolean, place: string, first: boolean, last: boolean}} Stop */

/** @typedef {Extract<import("../sync/actions.js").Action, {kind: "page"}>["page"]} Page */

/**
 * @typedef {object} State
 * @property {Page} page
 * @property {Page[]} pages Those that the host has.
 * @property {number | null} step
 * @property {object} record For the keeper.
 * @property {boolean} follows Whether the page shows more of the step than the player does.
 * @property {{canUndo: boolean, canRedo: boolean}} history
 * @property {import("../sync/address.js").Link | null} link
 * @property {[string, string, string, string][]} examples Each one's name, label, help and picture.
 * @property {{chosen: string | null, name: string, picture: string, fields: Field[]} | null} gallery
 * @property {Field[]} bar
 * @property {{title: string, fields: Field[]}[]} settings
 * @property {Field[]} extras
 * @property {Field[]} judging The buttons of the Result view.
 * @property {string} [crossValidation] What it found, or why it was refused, once it has been asked for.
 * @property {(Field & {row: string, short: string})[]} downloads Each with its row of the Share menu.
 * @property {Table | null} table
 * @property {{summary: string, picker: Field, group: Field[], fields: Field[]} | null} columns
 * @property {{name: string, summary: string, error: string, notes: string[], tables: TextTable[], fields: Field[], details: Field[]}} [newRows]
 * @property {string} [groups] How the rows that belong together were split, if there are any.
 * @property {string} visit Says what stands in the place of the user's own work, if anything does.
 * @property {{number: number, count: number, title: string, words: string, glossary: [string, string][] | null, lesson: string | null} | null} start The open chapter of Start here.
 * @property {Lesson | null} lesson The open one.
 * @property {Lessons | null} lessons
 * @property {Lectures | null} lectures
 * @property {{stop: Stop | null} | null} presenting
 * @property {{lecture: string, stop: number} | null} resumable
 * @property {string[]} unreadable The kinds of stored records that could not be read.
 * @property {{words: string, fraction: number} | null} progress While it lasts, the rest may be missing.
 * @property {import("../types.js").Scene} [scene]
 * @property {Uint8Array} [packed] The scene as it came.
 * @property {string} [automaticRate]
 * @property {TextTable[]} [tables]
 * @property {{remarks: {kind: string, before: string, value: string, after: string}[], canPutBack: boolean, canChoose: boolean, canUnchoose: boolean} | null} [goal]
 */

export {};
