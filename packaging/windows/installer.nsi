; The Windows installer: for the current user alone, so it needs no administrator.
; for_windows.py defines VERSION, BUNDLE, ICON, KIBIBYTES and OUTPUT.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor zlib
!include MUI2.nsh
!include LogicLib.nsh

!define WINDOW "$INSTDIR\gmassist-window.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\gmassist"
!define CLASSES "Software\Classes"

Name "gmassist"
BrandingText "gmassist ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\gmassist"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns, library and settings stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "gmassist is running. Close it, then retry." /SD IDCANCEL IDCANCEL`
            Abort "Nothing has changed."
        ${EndIf}
    ${Loop}
!macroend

; By name, because the user may keep a campaign in the same folder.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "$INSTDIR\gmassist.exe"
    ${If} ${FileExists} "${WINDOW}"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\model"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\LICENSE"
        Delete "$INSTDIR\NOTICE.md"
        Delete "$INSTDIR\gmassist.exe"
        Delete "${WINDOW}"
    ${EndIf}
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\gmassist.lnk" "${WINDOW}"

    WriteRegStr HKCU "${CLASSES}\.gmassist" "" "gmassist.campaign"
    WriteRegStr HKCU "${CLASSES}\gmassist.campaign" "" "gmassist campaign"
    WriteRegStr HKCU "${CLASSES}\gmassist.campaign\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\gmassist.campaign\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "gmassist"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The gmassist maintainers"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KIBIBYTES}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$SMPROGRAMS\gmassist.lnk"
    DeleteRegKey HKCU "${CLASSES}\.gmassist"
    DeleteRegKey HKCU "${CLASSES}\gmassist.campaign"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro AnnounceFileTypes
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
