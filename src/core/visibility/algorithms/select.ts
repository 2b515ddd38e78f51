/** Selection by median of medians (Blum, Floyd, Pratt, Rivest and Tarjan, "Time Bounds for Selection"). */
/** The value that sorting would put at `rank`, in worst-case linear time. Reorders `values`. */
export function select(values: Int32Array, rank: number, start = 0, end = values.length): number {
  while (end - start > 5) {
    let medians = start;
    for (let group = start; group + 5 <= end; group += 5) {
      insertionSort(values, group, group + 5);
      swap(values, medians++, group + 2);
    }
    const pivot = select(values, (start + medians) >> 1, start, medians);

    let below = start;
    let above = end;
    for (let at = start; at < above;) {
      if (values[at] < pivot) swap(values, at++, below++);
      else if (values[at] > pivot) swap(values, at, --above);
      else at++;
    }
    if (rank < below) end = below;
    else if (rank >= above) start = above;
    else return pivot;
  }
  insertionSort(values, start, end);
  return values[rank];
}

function insertionSort(values: Int32Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    for (let j = i; j > start && values[j] < values[j - 1]; j--) swap(values, j, j - 1);
  }
}

function swap(values: Int32Array, i: number, j: number): void {
  const value = values[i];
  values[i] = values[j];
  values[j] = value;
}
