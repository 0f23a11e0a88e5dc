-- Uses the server as a person would. It prints what Neovim then shows, for the test to compare.
local function say(...) io.stdout:write(table.concat({ ... }, ' '), '\n') end
local function await(what, done) assert(vim.wait(60000, done, 10), 'no ' .. what) end
local function name(buffer) return vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':.') end
local function edit(file, pattern)
  vim.cmd.drop(file)
  await('client', function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, 'c') > 0, pattern)
end
local function diagnostics(count)
  await(count .. ' diagnostics', function() return #vim.diagnostic.get() == count end)
  for _, found in ipairs(vim.diagnostic.get()) do
    say('diagnostic', name(found.bufnr), found.lnum + 1, found.code)
  end
end
local document = 'llp/0042-tokens.md'

edit(document, 'Rotation')
vim.api.nvim_set_current_line('## Renewal')
diagnostics(1)
vim.api.nvim_set_current_line('## Rotation')
diagnostics(0)

vim.lsp.buf.references({ includeDeclaration = false }, { on_list = function(list) vim.g.found = list.items[1] end })
await('references', function() return vim.g.found ~= nil end)
say('reference', vim.fs.basename(vim.g.found.filename), vim.g.found.lnum)

edit('store.js', 'rotation')
vim.lsp.buf.hover()
await('hover', function() return vim.b.lsp_floating_preview ~= nil end)
say('hover', table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, 3, true), '|'))
vim.cmd.fclose()
vim.lsp.buf.definition()
await('definition', function() return name(0) == document end)
say('definition', vim.api.nvim_get_current_line())

edit('store.js', 'rotation')
vim.cmd.substitute('/rotation/rotaton/')
diagnostics(1)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
diagnostics(0)

edit('store.js', 'rotation')
vim.lsp.buf.rename('Key renewal')
await('rename', function() return vim.api.nvim_get_current_line():find('renewal') ~= nil end)
vim.cmd.wall()

vim.fn.search('key-renewal')
local completion = vim.lsp.buf_request_sync(0, 'textDocument/completion', vim.lsp.util.make_position_params(0, 'utf-16'), 60000)
for _, item in ipairs(completion[1].result.items) do say('completion', item.label) end

edit(document, 'Key renewal')
local function lens() return vim.iter(vim.lsp.codelens.get({ bufnr = 0 })):find(function(shown) return shown.lens.range.start.line == 2 end) end
await('lens', lens)
vim.lsp.codelens.run()
await('quickfix list', function() return #vim.fn.getqflist() > 0 end)
say('lens', name(vim.fn.getqflist()[1].bufnr))

-- A lens follows an edit in another file.
local citer = vim.fn.bufnr('store.js')
local lines = vim.api.nvim_buf_get_lines(citer, 0, -1, true)
vim.cmd.cclose()
vim.api.nvim_buf_set_lines(citer, 0, -1, true, {})
await('end of the lens', function() return not lens() end)
vim.api.nvim_buf_set_lines(citer, 0, -1, true, lines)

vim.fn.delete(document)
diagnostics(1)
