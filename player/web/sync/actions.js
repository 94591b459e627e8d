/** Do not edit: player/workspace/action_types.py writes this file. */

/**
 * @typedef {{kind: "add", points: Array<[number, number]>, style: number}
 *   | {kind: "add_class", style: number, name: string}
 *   | {kind: "add_stop", title: string, note: string}
 *   | {kind: "add_words"}
 *   | {kind: "answer", lesson: string, text: string}
 *   | {kind: "choose_work"}
 *   | {kind: "clear"}
 *   | {kind: "click", way: 1 | -1}
 *   | {kind: "close_visit"}
 *   | {kind: "columns", columns: "all" | "two" | Array<string>}
 *   | {kind: "control", name: string, value: unknown}
 *   | {kind: "copy_lecture", lecture: string}
 *   | {kind: "delete_class", style: number}
 *   | {kind: "delete_lecture", lecture: string}
 *   | {kind: "edit_stop", stop: number, field: "title" | "note" | "answer" | "steps", value: string}
 *   | {kind: "erase", path: Array<[number, number]>, radii: [number, number]}
 *   | {kind: "explain", lesson: string}
 *   | {kind: "extend"}
 *   | {kind: "file", name: string, size: number, classify?: boolean}
 *   | {kind: "file_part", at: number, bytes: string}
 *   | {kind: "fit"}
 *   | {kind: "hand_in"}
 *   | {kind: "keep_visit"}
 *   | {kind: "merge_class", style: number, into: number}
 *   | {kind: "move", start: [number, number], end: [number, number]}
 *   | {kind: "name_student", field: "name" | "id", text: string}
 *   | {kind: "open", id: string, points: string, extent: [number, number, number, number] | null}
 *   | {kind: "page", page: "playground" | "data" | "step" | "compare" | "overfitting" | "two_classes" | "lessons" | "lectures"}
 *   | {kind: "pick", number: string}
 *   | {kind: "present", enlargement: number}
 *   | {kind: "probe", x: string, y: string}
 *   | {kind: "read_lesson", lesson: string}
 *   | {kind: "redo"}
 *   | {kind: "relock"}
 *   | {kind: "remove_stop", stop: number}
 *   | {kind: "rename", style: number, name: string}
 *   | {kind: "rename_dataset", id: string, name: string}
 *   | {kind: "reopen_lesson", lesson: string}
 *   | {kind: "restore_stop", removed: number}
 *   | {kind: "resume_lesson", lesson: string}
 *   | {kind: "save_lecture", lecture?: string}
 *   | {kind: "save_project"}
 *   | {kind: "seek", step: number | null}
 *   | {kind: "segment", ends: Array<[string, string]>}
 *   | {kind: "settings", values: Record<string, unknown>}
 *   | {kind: "show_stop", stop: number}
 *   | {kind: "start_afresh"}
 *   | {kind: "start_finish"}
 *   | {kind: "start_here", chapter?: number | null}
 *   | {kind: "start_lecture", lecture?: string, stop?: number | null}
 *   | {kind: "start_lesson", lesson: string}
 *   | {kind: "start_trial", trial: number}
 *   | {kind: "stored", records: Record<string, string | null>, datasets: Record<string, [string, string, string] | null>}
 *   | {kind: "swap_stops", stop: number}
 *   | {kind: "switch_lecture", lecture: string}
 *   | {kind: "title_lecture", value: string}
 *   | {kind: "unchoose_work"}
 *   | {kind: "undo"}
 *   | {kind: "view", values: Record<string, unknown>}} Action
 */

export {};
