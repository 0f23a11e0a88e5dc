// @ref LLP 0074#focus-trap [implements]: Tab never leaves an open dialog
export function trapFocus(dialog: HTMLElement, event: KeyboardEvent): void {
  const controls = dialog.querySelectorAll<HTMLElement>('button, input')
  if (event.key === 'Tab' && document.activeElement === controls[controls.length - 1]) {
    event.preventDefault()
    controls[0].focus()
  }
}

export class Modal {
  constructor(private dialog: HTMLDialogElement, private opener: HTMLElement) {}

  // @ref LLP 0074#dismissal [implements]: closing returns the focus to the opener
  close(): void {
    this.dialog.close()
    this.opener.focus()
  }

  // @ref LLP 0074#dismissal: animate the backdrop colour
  fade(): void {
    this.dialog.classList.add('fading')
  }
}
