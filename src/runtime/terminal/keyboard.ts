import type { ReadStream } from 'node:tty';
import type { Input } from '../../scenes/scene.js';
import { Listeners } from '../listeners.js';
import { openKeyboard, ownsTerminal, send, terminalCells } from './device.js';
import { capabilitiesIn } from './environment.js';
import { KeyReader } from './keys.js';
import { Answers, LAST_QUESTION, isLastAnswer } from './questions.js';

/** In milliseconds. */
const WAIT = {
  /** For the first answer before a picture is drawn without it, and for the rest once they have begun. */
  firstAnswer: 70,
  otherAnswers: 500,
  /** From the questions until a terminal counts as unresponsive, and the most of that which may delay the prompt. */
  unresponsive: 1500,
  unresponsiveAtExit: 400,
  /** For a terminal that has answered before, and so will again, behind however slow a link. */
  knownAnswer: 30_000,
  /** For input in flight from a terminal that never answers, so that DA1 cannot mark its end. */
  strayInput: 30,
  /** For what follows an escape, and the same while it may be the start of an answer. */
  escape: 40,
  escapeOrAnswer: 350,
};

export interface KeyboardHandlers {
  onInput(input: Input): void;
  /** A round of answers is complete. Questions that this asks are waited for along with it. */
  onAnswered(): void;
  onHangUp(): void;
}

/** All that comes from the terminal: keys, the mouse, and the answers to questions. */
export class Keyboard {
  readonly answers = new Answers(capabilitiesIn(process.env));
  private readonly listeners = new Listeners();
  private stream: ReadStream | undefined;
  private openRounds = 0;
  private askedAt = -Infinity;
  private hasAnswered = false;
  private isGone = false;
  private readonly waits = new Set<() => void>();

  constructor(private readonly handlers: KeyboardHandlers) {}

  get isHeld(): boolean {
    return this.stream?.isRaw === true;
  }

  get isAwaitingAnswers(): boolean {
    return this.openRounds > 0 && !this.isGone;
  }

  /** Switches to raw mode, if this process is in the foreground, and returns whether it did. */
  hold(): boolean {
    if (!ownsTerminal()) return false;
    // Off first, since Node does not know when a shell has changed the mode behind a stopped job.
    (this.stream ??= this.open())?.setRawMode(false).setRawMode(true).resume();
    return this.isHeld;
  }

  /** Waits only briefly. Later answers are still taken. */
  async awaitAnswers(): Promise<void> {
    await this.answered(WAIT.firstAnswer);
    if (this.hasAnswered) await this.answered(WAIT.otherAnswers);
  }

  /** Reads what is still on its way, which would otherwise land in the shell. */
  async drain(): Promise<void> {
    if (!this.isHeld) return;
    const untilUnresponsive = this.askedAt + WAIT.unresponsive - performance.now();
    if (!this.hasAnswered) await this.answered(Math.min(untilUnresponsive, WAIT.unresponsiveAtExit));
    if (!this.hasAnswered) return new Promise((resolve) => setTimeout(resolve, WAIT.strayInput));
    this.startRound('');
    await this.answered(WAIT.knownAnswer);
  }

  release(): void {
    if (this.isHeld) this.stream!.setRawMode(false).pause();
  }

  dispose(): void {
    this.release();
    this.listeners.removeAll();
    if (this.stream !== process.stdin) this.stream?.destroy();
  }

  startRound(questions: string): void {
    this.openRounds++;
    this.askedAt = performance.now();
    void send(questions + LAST_QUESTION);
  }

  private async answered(milliseconds: number): Promise<void> {
    if (!this.isAwaitingAnswers) return;
    await new Promise<void>((resolve) => {
      const end = () => {
        clearTimeout(timer);
        this.waits.delete(end);
        resolve();
      };
      const timer = setTimeout(end, Math.max(0, milliseconds));
      this.waits.add(end);
    });
  }

  private endWaits(): void {
    for (const end of this.waits) end();
  }

  private open(): ReadStream | undefined {
    const stream = openKeyboard();
    if (!stream) return undefined;
    const reader = new KeyReader({
      onInput: (input) => this.handlers.onInput(input),
      onAnswer: (answer) => this.take(answer),
      escapeTimeout: () => (this.isAwaitingAnswers ? WAIT.escapeOrAnswer : WAIT.escape),
    });
    const hangUp = () => {
      this.isGone = true;
      this.endWaits();
      this.handlers.onHangUp();
    };
    this.listeners
      .add(stream, 'data', (bytes: Buffer) => reader.read(bytes.toString('latin1')))
      .add(stream, 'end', hangUp)
      .add(stream, 'error', hangUp);
    return stream;
  }

  private take(answer: string): void {
    if (!this.isAwaitingAnswers) return;
    this.hasAnswered = true;
    this.answers.read(answer, terminalCells());
    if (!isLastAnswer(answer) || --this.openRounds > 0) return;
    this.handlers.onAnswered();
    if (this.openRounds === 0) this.endWaits();
  }
}
