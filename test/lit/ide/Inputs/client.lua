-- Drives `cuclid lsp` from headless Neovim. A test's script prints what it sees, for FileCheck.
local M = {}
local published = {}
local patience = 60000

local id = vim.lsp.start_client({
  name = "cuclid",
  cmd = {"cuclid", "lsp", vim.env.LSP_BUILD and "-p" .. vim.env.LSP_BUILD},
  flags = {debounce_text_changes = 0},
  handlers = {
    ["textDocument/publishDiagnostics"] = function(_, result)
      local name = vim.uri_to_fname(result.uri)
      published[name] = published[name] or {}
      table.insert(published[name], result.diagnostics)
    end,
  },
})
M.client = vim.lsp.get_client_by_id(id)
assert(vim.wait(patience, function() return M.client.initialized end, 1))

function M.say(...) io.stdout:write(table.concat({...}, " "), "\n") end

local function path(buffer) return vim.api.nvim_buf_get_name(buffer) end

--- Returns the next diagnostics that the server publishes for `buffer`, after `action` if there is one.
function M.after(buffer, action)
  if action then
    published[path(buffer)] = {}
    action()
  end
  assert(vim.wait(patience, function() return #published[path(buffer)] > 0 end, 1), "no diagnostics came")
  return table.remove(published[path(buffer)], 1)
end

local function place(range)
  return ("%d:%d-%d"):format(range.start.line + 1, range.start.character, range["end"].character)
end

function M.show(title, buffer, action)
  local diagnostics = M.after(buffer, action)
  M.say("==", title, #diagnostics)
  for _, d in ipairs(diagnostics) do
    M.say(place(d.range), vim.lsp.protocol.DiagnosticSeverity[d.severity], d.message)
    for _, note in ipairs(d.relatedInformation or {}) do
      M.say("related", vim.fn.fnamemodify(note.location.uri, ":t"), place(note.location.range), note.message)
    end
  end
end

function M.open(name)
  local buffer = vim.fn.bufadd(name)
  vim.fn.bufload(buffer)
  M.show("open " .. name, buffer, function() vim.lsp.buf_attach_client(buffer, id) end)
  return buffer
end

--- An action that replaces a line, counted from 1, with any number of lines.
function M.edit(buffer, line, ...)
  local lines = {...}
  return function() vim.api.nvim_buf_set_lines(buffer, line - 1, line, true, lines) end
end

function M.hover(buffer, line, character)
  local position = {line = line - 1, character = character}
  local params = {textDocument = {uri = vim.uri_from_bufnr(buffer)}, position = position}
  local result = M.client.request_sync("textDocument/hover", params, patience, buffer).result
  M.say("== hover", line, character, result and result.contents.value or "nothing")
end

--- Runs the script in the file `name`, which gets this module as its argument, and quits.
function M.run(name)
  local ok, why = pcall(function() assert(loadfile(name))(M) end)
  if not ok then M.say("failed:", why) end
  vim.cmd(ok and "qall!" or "cquit")
end

return M
