<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="40" tileheight="40" tilecount="468" columns="6">
 <image source="tiles.png" width="240" height="3120"/>
 <tile id="0" type="start"/>
 <tile id="1" type="door"/>
 <tile id="2" type="checkpoint"/>
 <tile id="3" type="turn"/>
 <tile id="4" type="sign"/>
 <tile id="5" type="spring"/>
 <tile id="6" type="big-spring"/>
 <tile id="7" type="crumble"/>
 <tile id="8" type="fruit"/>
 <tile id="9" type="key"/>
 <tile id="10" type="shield"/>
 <tile id="11" type="clock"/>
 <tile id="12" type="heart"/>
 <tile id="13" type="beetle"/>
 <tile id="14" type="burr"/>
 <tile id="15" type="frog"/>
 <tile id="16" type="bee"/>
 <tile id="17" type="ember"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="solid"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid" probability="0.08"/>
 <tile id="66" type="solid" probability="0.08"/>
 <tile id="67" type="solid" probability="0.08"/>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid"/>
 <tile id="70" type="solid"/>
 <tile id="71" type="solid"/>
 <tile id="72" type="solid"/>
 <tile id="73" type="solid"/>
 <tile id="74" type="solid"/>
 <tile id="75" type="solid"/>
 <tile id="76" type="solid"/>
 <tile id="77" type="solid"/>
 <tile id="78" type="solid"/>
 <tile id="79" type="solid"/>
 <tile id="80" type="solid"/>
 <tile id="81" type="solid"/>
 <tile id="82" type="solid"/>
 <tile id="83" type="solid"/>
 <tile id="84" type="solid"/>
 <tile id="85" type="solid"/>
 <tile id="86" type="solid"/>
 <tile id="87" type="solid"/>
 <tile id="88" type="solid"/>
 <tile id="89" type="solid"/>
 <tile id="90" type="solid"/>
 <tile id="91" type="solid"/>
 <tile id="92" type="solid"/>
 <tile id="93" type="solid"/>
 <tile id="94" type="solid"/>
 <tile id="95" type="solid"/>
 <tile id="96" type="solid"/>
 <tile id="97" type="solid"/>
 <tile id="98" type="solid"/>
 <tile id="99" type="solid"/>
 <tile id="100" type="solid"/>
 <tile id="101" type="solid"/>
 <tile id="102" type="solid"/>
 <tile id="103" type="solid"/>
 <tile id="104" type="solid"/>
 <tile id="105" type="solid"/>
 <tile id="106" type="solid"/>
 <tile id="107" type="solid"/>
 <tile id="108" type="solid"/>
 <tile id="109" type="solid"/>
 <tile id="110" type="solid"/>
 <tile id="111" type="solid"/>
 <tile id="112" type="solid"/>
 <tile id="113" type="solid"/>
 <tile id="114" type="solid"/>
 <tile id="115" type="solid" probability="0.08"/>
 <tile id="116" type="solid" probability="0.08"/>
 <tile id="117" type="solid" probability="0.08"/>
 <tile id="118" type="solid"/>
 <tile id="119" type="solid"/>
 <tile id="120" type="solid"/>
 <tile id="121" type="solid"/>
 <tile id="122" type="solid"/>
 <tile id="123" type="solid"/>
 <tile id="124" type="solid"/>
 <tile id="125" type="solid"/>
 <tile id="126" type="solid"/>
 <tile id="127" type="solid"/>
 <tile id="128" type="solid"/>
 <tile id="129" type="solid"/>
 <tile id="130" type="solid"/>
 <tile id="131" type="solid"/>
 <tile id="132" type="solid"/>
 <tile id="133" type="solid"/>
 <tile id="134" type="solid"/>
 <tile id="135" type="solid"/>
 <tile id="136" type="solid"/>
 <tile id="137" type="solid"/>
 <tile id="138" type="solid"/>
 <tile id="139" type="solid"/>
 <tile id="140" type="solid"/>
 <tile id="141" type="solid"/>
 <tile id="142" type="solid"/>
 <tile id="143" type="solid"/>
 <tile id="144" type="solid"/>
 <tile id="145" type="solid"/>
 <tile id="146" type="solid"/>
 <tile id="147" type="solid"/>
 <tile id="148" type="solid"/>
 <tile id="149" type="solid"/>
 <tile id="150" type="solid"/>
 <tile id="151" type="solid"/>
 <tile id="152" type="solid"/>
 <tile id="153" type="solid"/>
 <tile id="154" type="solid"/>
 <tile id="155" type="solid"/>
 <tile id="156" type="solid"/>
 <tile id="157" type="solid"/>
 <tile id="158" type="solid"/>
 <tile id="159" type="solid"/>
 <tile id="160" type="solid"/>
 <tile id="161" type="solid"/>
 <tile id="162" type="solid"/>
 <tile id="163" type="solid"/>
 <tile id="164" type="solid"/>
 <tile id="165" type="solid" probability="0.08"/>
 <tile id="166" type="solid" probability="0.08"/>
 <tile id="167" type="solid" probability="0.08"/>
 <tile id="168" type="solid"/>
 <tile id="169" type="solid"/>
 <tile id="170" type="solid"/>
 <tile id="171" type="solid"/>
 <tile id="172" type="solid"/>
 <tile id="173" type="solid"/>
 <tile id="174" type="solid"/>
 <tile id="175" type="solid"/>
 <tile id="176" type="solid"/>
 <tile id="177" type="solid"/>
 <tile id="178" type="solid"/>
 <tile id="179" type="solid"/>
 <tile id="180" type="solid"/>
 <tile id="181" type="solid"/>
 <tile id="182" type="solid"/>
 <tile id="183" type="solid"/>
 <tile id="184" type="solid"/>
 <tile id="185" type="solid"/>
 <tile id="186" type="solid"/>
 <tile id="187" type="solid"/>
 <tile id="188" type="solid"/>
 <tile id="189" type="solid"/>
 <tile id="190" type="solid"/>
 <tile id="191" type="solid"/>
 <tile id="192" type="solid"/>
 <tile id="193" type="solid"/>
 <tile id="194" type="solid"/>
 <tile id="195" type="solid"/>
 <tile id="196" type="solid"/>
 <tile id="197" type="solid"/>
 <tile id="198" type="solid"/>
 <tile id="199" type="solid"/>
 <tile id="200" type="solid"/>
 <tile id="201" type="solid"/>
 <tile id="202" type="solid"/>
 <tile id="203" type="solid"/>
 <tile id="204" type="solid"/>
 <tile id="205" type="solid"/>
 <tile id="206" type="solid"/>
 <tile id="207" type="solid"/>
 <tile id="208" type="solid"/>
 <tile id="209" type="solid"/>
 <tile id="210" type="solid"/>
 <tile id="211" type="solid"/>
 <tile id="212" type="solid"/>
 <tile id="213" type="solid"/>
 <tile id="214" type="solid"/>
 <tile id="215" type="solid" probability="0.08"/>
 <tile id="216" type="solid" probability="0.08"/>
 <tile id="217" type="solid" probability="0.08"/>
 <tile id="218" type="floor"/>
 <tile id="219" type="floor"/>
 <tile id="220" type="floor"/>
 <tile id="222" type="floor"/>
 <tile id="223" type="floor"/>
 <tile id="224" type="floor"/>
 <tile id="226" type="floor"/>
 <tile id="227" type="floor"/>
 <tile id="228" type="floor"/>
 <tile id="230" type="spikes"/>
 <tile id="231">
  <animation>
   <frame tileid="231" duration="160"/>
   <frame tileid="232" duration="160"/>
   <frame tileid="233" duration="160"/>
   <frame tileid="234" duration="160"/>
  </animation>
 </tile>
 <tile id="235" type="lava">
  <animation>
   <frame tileid="235" duration="200"/>
   <frame tileid="236" duration="200"/>
   <frame tileid="237" duration="200"/>
   <frame tileid="238" duration="200"/>
  </animation>
 </tile>
 <tile id="236" type="lava"/>
 <tile id="237" type="lava"/>
 <tile id="238" type="lava"/>
 <tile id="239" type="lava">
  <animation>
   <frame tileid="239" duration="200"/>
   <frame tileid="240" duration="200"/>
   <frame tileid="241" duration="200"/>
   <frame tileid="242" duration="200"/>
  </animation>
 </tile>
 <tile id="240" type="lava"/>
 <tile id="241" type="lava"/>
 <tile id="242" type="lava"/>
 <tile id="243">
  <animation>
   <frame tileid="243" duration="80"/>
   <frame tileid="244" duration="80"/>
   <frame tileid="245" duration="80"/>
   <frame tileid="246" duration="80"/>
  </animation>
 </tile>
 <tile id="247">
  <animation>
   <frame tileid="247" duration="260"/>
   <frame tileid="248" duration="260"/>
   <frame tileid="249" duration="260"/>
   <frame tileid="250" duration="260"/>
  </animation>
 </tile>
 <tile id="251">
  <animation>
   <frame tileid="251" duration="300"/>
   <frame tileid="252" duration="300"/>
   <frame tileid="253" duration="300"/>
   <frame tileid="254" duration="300"/>
  </animation>
 </tile>
 <tile id="262">
  <animation>
   <frame tileid="262" duration="1300"/>
   <frame tileid="263" duration="90"/>
   <frame tileid="264" duration="120"/>
   <frame tileid="263" duration="90"/>
  </animation>
 </tile>
 <tile id="265">
  <animation>
   <frame tileid="265" duration="1700"/>
   <frame tileid="266" duration="90"/>
   <frame tileid="267" duration="120"/>
   <frame tileid="266" duration="90"/>
  </animation>
 </tile>
 <tile id="271">
  <animation>
   <frame tileid="271" duration="110"/>
   <frame tileid="272" duration="110"/>
   <frame tileid="273" duration="110"/>
   <frame tileid="274" duration="110"/>
  </animation>
 </tile>
 <tile id="312" type="gem"/>
 <tile id="313" type="lantern"/>
 <tile id="314" type="bat"/>
 <tile id="315" type="wisp"/>
 <tile id="316" type="icicle"/>
 <tile id="317" type="cannon"/>
 <tile id="318" type="saw"/>
 <tile id="319" type="blinker"/>
 <tile id="320" type="switch"/>
 <tile id="321" type="red-block"/>
 <tile id="322" type="blue-block"/>
 <tile id="324" type="solid"/>
 <tile id="325" type="solid"/>
 <tile id="326" type="solid"/>
 <tile id="327" type="solid"/>
 <tile id="328" type="solid"/>
 <tile id="329" type="solid"/>
 <tile id="330" type="solid"/>
 <tile id="331" type="solid"/>
 <tile id="332" type="solid"/>
 <tile id="333" type="solid"/>
 <tile id="334" type="solid"/>
 <tile id="335" type="solid"/>
 <tile id="336" type="solid"/>
 <tile id="337" type="solid"/>
 <tile id="338" type="solid"/>
 <tile id="339" type="solid"/>
 <tile id="340" type="solid"/>
 <tile id="341" type="solid"/>
 <tile id="342" type="solid"/>
 <tile id="343" type="solid"/>
 <tile id="344" type="solid"/>
 <tile id="345" type="solid"/>
 <tile id="346" type="solid"/>
 <tile id="347" type="solid"/>
 <tile id="348" type="solid"/>
 <tile id="349" type="solid"/>
 <tile id="350" type="solid"/>
 <tile id="351" type="solid"/>
 <tile id="352" type="solid"/>
 <tile id="353" type="solid"/>
 <tile id="354" type="solid"/>
 <tile id="355" type="solid"/>
 <tile id="356" type="solid"/>
 <tile id="357" type="solid"/>
 <tile id="358" type="solid"/>
 <tile id="359" type="solid"/>
 <tile id="360" type="solid"/>
 <tile id="361" type="solid"/>
 <tile id="362" type="solid"/>
 <tile id="363" type="solid"/>
 <tile id="364" type="solid"/>
 <tile id="365" type="solid"/>
 <tile id="366" type="solid"/>
 <tile id="367" type="solid"/>
 <tile id="368" type="solid"/>
 <tile id="369" type="solid"/>
 <tile id="370" type="solid"/>
 <tile id="371" type="solid" probability="0.08"/>
 <tile id="372" type="solid" probability="0.08"/>
 <tile id="373" type="solid" probability="0.08"/>
 <tile id="374" type="solid"/>
 <tile id="375" type="solid"/>
 <tile id="376" type="solid"/>
 <tile id="377" type="solid"/>
 <tile id="378" type="solid"/>
 <tile id="379" type="solid"/>
 <tile id="380" type="solid"/>
 <tile id="381" type="solid"/>
 <tile id="382" type="solid"/>
 <tile id="383" type="solid"/>
 <tile id="384" type="solid"/>
 <tile id="385" type="solid"/>
 <tile id="386" type="solid"/>
 <tile id="387" type="solid"/>
 <tile id="388" type="solid"/>
 <tile id="389" type="solid"/>
 <tile id="390" type="solid"/>
 <tile id="391" type="solid"/>
 <tile id="392" type="solid"/>
 <tile id="393" type="solid"/>
 <tile id="394" type="solid"/>
 <tile id="395" type="solid"/>
 <tile id="396" type="solid"/>
 <tile id="397" type="solid"/>
 <tile id="398" type="solid"/>
 <tile id="399" type="solid"/>
 <tile id="400" type="solid"/>
 <tile id="401" type="solid"/>
 <tile id="402" type="solid"/>
 <tile id="403" type="solid"/>
 <tile id="404" type="solid"/>
 <tile id="405" type="solid"/>
 <tile id="406" type="solid"/>
 <tile id="407" type="solid"/>
 <tile id="408" type="solid"/>
 <tile id="409" type="solid"/>
 <tile id="410" type="solid"/>
 <tile id="411" type="solid"/>
 <tile id="412" type="solid"/>
 <tile id="413" type="solid"/>
 <tile id="414" type="solid"/>
 <tile id="415" type="solid"/>
 <tile id="416" type="solid"/>
 <tile id="417" type="solid"/>
 <tile id="418" type="solid"/>
 <tile id="419" type="solid"/>
 <tile id="420" type="solid"/>
 <tile id="421" type="solid" probability="0.08"/>
 <tile id="422" type="solid" probability="0.08"/>
 <tile id="423" type="solid" probability="0.08"/>
 <tile id="424" type="ice"/>
 <tile id="425" type="ice"/>
 <tile id="426" type="conveyor">
  <animation>
   <frame tileid="426" duration="52"/>
   <frame tileid="427" duration="52"/>
   <frame tileid="428" duration="52"/>
   <frame tileid="429" duration="52"/>
  </animation>
 </tile>
 <tile id="427" type="conveyor"/>
 <tile id="428" type="conveyor"/>
 <tile id="429" type="conveyor"/>
 <tile id="430" type="updraft">
  <animation>
   <frame tileid="430" duration="50"/>
   <frame tileid="431" duration="50"/>
   <frame tileid="432" duration="50"/>
   <frame tileid="433" duration="50"/>
  </animation>
 </tile>
 <tile id="431" type="updraft"/>
 <tile id="432" type="updraft"/>
 <tile id="433" type="updraft"/>
 <tile id="454">
  <animation>
   <frame tileid="454" duration="140"/>
   <frame tileid="455" duration="140"/>
   <frame tileid="456" duration="140"/>
   <frame tileid="457" duration="140"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="grass" type="mixed" tile="18">
   <wangcolor name="grass" color="#3cb04f" tile="-1" probability="1"/>
   <wangtile tileid="18" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="19" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="20" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="21" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="22" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="24" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="27" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="30" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="31" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="33" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="34" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="35" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="36" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="37" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="38" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="40" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="41" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="43" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="45" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="46" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="47" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="48" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="49" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="50" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="51" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="52" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="53" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="54" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="55" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="56" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="57" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="58" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="59" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="60" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="61" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="62" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="63" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="64" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="65" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="66" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="67" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="cave" type="mixed" tile="68">
   <wangcolor name="cave" color="#22a8a8" tile="-1" probability="1"/>
   <wangtile tileid="68" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="69" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="70" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="71" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="72" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="73" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="74" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="75" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="76" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="77" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="78" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="80" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="81" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="82" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="83" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="84" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="85" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="86" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="87" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="88" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="89" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="90" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="91" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="92" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="93" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="94" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="95" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="96" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="97" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="98" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="99" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="100" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="101" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="103" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="104" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="105" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="106" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="107" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="108" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="109" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="110" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="112" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="113" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="114" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="115" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="116" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="117" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="basalt" type="mixed" tile="118">
   <wangcolor name="basalt" color="#9c7488" tile="-1" probability="1"/>
   <wangtile tileid="118" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="119" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="120" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="121" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="122" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="123" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="124" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="125" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="126" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="127" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="128" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="130" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="131" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="132" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="133" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="134" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="135" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="136" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="137" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="138" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="139" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="140" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="141" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="142" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="143" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="144" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="145" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="146" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="147" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="148" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="149" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="150" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="151" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="152" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="153" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="154" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="155" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="156" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="157" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="158" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="159" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="160" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="161" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="162" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="163" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="164" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="165" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="166" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="167" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="ruin" type="mixed" tile="168">
   <wangcolor name="ruin" color="#e8ac88" tile="-1" probability="1"/>
   <wangtile tileid="168" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="169" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="170" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="171" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="172" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="173" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="174" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="175" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="176" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="177" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="178" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="180" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="181" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="182" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="183" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="184" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="185" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="186" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="187" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="188" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="189" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="190" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="191" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="192" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="193" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="194" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="195" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="196" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="197" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="198" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="199" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="200" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="201" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="202" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="203" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="204" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="205" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="206" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="207" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="208" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="209" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="210" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="211" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="212" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="213" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="214" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="215" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="216" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="217" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="snow" type="mixed" tile="324">
   <wangcolor name="snow" color="#e8f4ff" tile="-1" probability="1"/>
   <wangtile tileid="324" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="325" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="326" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="327" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="328" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="329" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="330" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="331" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="332" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="333" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="334" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="336" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="337" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="338" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="339" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="340" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="341" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="342" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="343" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="344" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="345" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="346" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="347" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="348" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="349" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="350" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="351" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="352" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="353" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="354" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="355" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="356" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="357" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="358" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="359" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="360" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="361" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="362" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="363" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="364" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="365" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="366" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="367" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="368" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="369" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="370" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="371" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="372" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="373" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="brass" type="mixed" tile="374">
   <wangcolor name="brass" color="#e8a830" tile="-1" probability="1"/>
   <wangtile tileid="374" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="375" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="376" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="377" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="378" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="379" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="380" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="381" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="382" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="383" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="384" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="386" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="387" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="388" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="389" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="390" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="391" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="392" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="393" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="394" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="395" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="396" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="397" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="398" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="399" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="400" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="401" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="402" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="403" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="404" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="405" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="406" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="407" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="408" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="409" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="410" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="411" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="412" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="413" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="414" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="415" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="416" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="417" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="418" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="419" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="420" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="421" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="422" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="423" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
